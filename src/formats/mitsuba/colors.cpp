#include "formats/mitsuba/colors.h"

#include <charconv>
#include <sstream>

#include "base/text.h"
#include "formats/mitsuba/plugin.h"
#include "formats/mitsuba/values.h"
#include "formats/spectra.h"
#include "formats/text.h"

namespace lancer::mitsuba {
namespace {

Rgb channels_of(const Element& element) {
  const std::string_view text = element.required("value");
  if (!text.starts_with('#')) return to_rgb(vector_of(element));
  uint32_t bits = 0;
  const char* end = std::to_address(text.end());
  if (text.size() != 7 || std::from_chars(&text[1], end, bits, 16).ptr != end)
    element.fail("a colour in hexadecimal is such as #f9aa34");
  return unpack_color(bits);
}

/// In watts for each square metre, steradian and nanometre.
Rgb black_body(double kelvin) {
  const double peak = 4.09567e-15 * std::pow(kelvin, 5);  // Planck's law at Wien's wavelength.
  return color_of_xyz(peak * xyz_of_black_body(kelvin, Normalization::peak));
}

Rgb sampled(std::span<const double> pairs, ColorUse use, const Element& at) {
  if (pairs.empty() || pairs.size() % 2 != 0)
    at.fail("a spectrum needs a value for each wavelength, as in \"400:0.1, 700:0.5\"");
  const Vec3 xyz = xyz_of_samples(pairs, Extrapolation::zero);
  return use == ColorUse::emission ? color_of_xyz(xyz) : reflectance_of_xyz(xyz);
}

std::vector<double> read_spectrum_file(const Element& element) {
  std::istringstream lines;
  try {
    lines.str(read_text_file(element.file("filename")).text);
  } catch (const Error& failure) {
    element.fail(failure.what());
  }
  std::string uncommented;
  for (std::string line; std::getline(lines, line);)
    uncommented += line.substr(0, line.find('#')) + ' ';
  return numbers_in(uncommented, element);
}

Rgb sampled_by_plugin(const Plugin& plugin, ColorUse use) {
  const std::vector<double> values = plugin.numbers("values");
  const std::vector<double> wavelengths = plugin.numbers("wavelengths");
  const double first = plugin.number("wavelength_min", plugin.number("lambda_min", 360));
  const double last = plugin.number("wavelength_max", plugin.number("lambda_max", 830));
  if (values.size() < 2 || (plugin.type() == "irregular" && wavelengths.size() != values.size()))
    plugin.reject("values", "two or more numbers, one for each wavelength");
  std::vector<double> pairs;
  for (size_t i = 0; i < values.size(); ++i) {
    const double share = static_cast<double>(i) / static_cast<double>(values.size() - 1);
    pairs.push_back(i < wavelengths.size() ? wavelengths[i] : std::lerp(first, last, share));
    pairs.push_back(values[i]);
  }
  return sampled(pairs, use, plugin.element());
}

Rgb spectrum_plugin(const Plugin& plugin, ColorUse use) {
  const std::string_view type = plugin.type();
  if (type == "blackbody") return black_body(plugin.size("temperature", 0));
  if (type == "regular" || type == "irregular") return sampled_by_plugin(plugin, use);
  if (type == "uniform") return plugin.size("value", 1) * white;
  if (type == "srgb" || type == "d65")
    return plugin.size("scale", 1) * plugin.color("color", white, use);
  plugin.approximate("a plain grey");
  plugin.ignore_rest();
  return grey(0.5F);
}

Rgb spectrum_of(const Element& element, ColorUse use) {
  if (element.attribute("type")) {
    const Nesting nesting(element);
    const Plugin plugin(element);
    const Rgb color = spectrum_plugin(plugin, use);
    plugin.finish();
    return color;
  }
  if (element.attribute("filename")) return sampled(read_spectrum_file(element), use, element);
  const std::string_view text = element.required("value");
  if (text.find(':') != std::string_view::npos)
    return sampled(numbers_in(text, element, ":"), use, element);
  const Vec3 levels = vector_of(element);
  // Mitsuba 0.5 takes one number for a multiple of daylight, and Mitsuba 3 for a flat spectrum.
  const bool is_flat = use == ColorUse::emission && !element.is_legacy && levels == splat(levels.x);
  return is_flat ? color_of_xyz(levels) : to_rgb(levels);
}

Rgb unclamped_color_of(const Element& element, ColorUse use) {
  const std::string& tag = element.tag;
  if (tag == "rgb" || tag == "float" || tag == "integer") return channels_of(element);
  if (tag == "srgb") return linear_from_srgb(channels_of(element));
  if (tag == "spectrum") return spectrum_of(element, use);
  if (tag != "blackbody") element.fail("expected a colour here, such as <rgb> or <spectrum>");
  std::string_view kelvin = element.required("temperature");
  if (kelvin.ends_with('K') || kelvin.ends_with('k')) kelvin.remove_suffix(1);
  return number_in(element.attribute("scale").value_or("1"), element) *
         black_body(number_in(trim(kelvin), element));
}

}  // namespace

Rgb color_of(const Element& element, ColorUse use) {
  const Rgb color = unclamped_color_of(element, use);
  if (!is_finite(to_vec3(color)) || max_component(color) > limits::magnitude)
    element.fail("this colour is too bright");
  return max(black, color);
}

}  // namespace lancer::mitsuba
