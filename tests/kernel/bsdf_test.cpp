#include "kernel/bsdf/dispersion.h"
#include "kernel/bsdf/make_bsdf.h"
#include "kernel/medium/phase_function.h"
#include "math/random.h"
#include "support/chi_square.h"
#include "support/pictures.h"

namespace lancer::test {
namespace {

using Bsdf = kernel::Bsdf<float>;
using BsdfSample = kernel::BsdfSample<float>;

constexpr Basis3<float> upright{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

/// The lobes of a scene's last material.
class Sample {
 public:
  explicit Sample(Text material)
      : setup_(job::Renderer(load(floor_at(0, material)), unbiased(1)).setup()) {}

  Bsdf towards(Vec3 wo, double eta = 1) const {
    const kernel::Scene& scene = setup_.scene();
    Bsdf bsdf({upright, narrow(wo), &scene.albedos});
    bsdf.eta = static_cast<float>(eta);
    const kernel::Material& material = scene.materials.back();
    const kernel::BsdfInputs<float> inputs = untextured_inputs(material);
    kernel::BaseLayer<float> base = bare_base(inputs);
    if (material.layers != kernel::none)
      add_layers({scene.layers[material.layers].values}, base, bsdf);
    kernel::ClosureMaker(scene, inputs, base, bsdf).add_all();
    return bsdf;
  }

 private:
  render::Setup setup_;
};

Vec3 at_angle(double angle) { return {std::sin(angle), 0, std::cos(angle)}; }

std::string glossy(Rgb diffuse, Rgb specular, int exponent) {
  return matte(diffuse,
               rgb("SpecularColor", specular, "exponent='" + std::to_string(exponent) + "'"));
}

std::string frosted(double roughness) {
  return surface(white, 0, roughness, rgb("TransparentColor", white), "refraction_index='1.5'");
}

BsdfSample sample_of(const Bsdf& bsdf, Vec2 u, double choice) {
  const Vec3f numbers = min(narrow(Vec3{u.x, u.y, choice}), splat<float>(1 - 0x1p-24F));
  return bsdf.sample({{numbers.x, numbers.y}, numbers.z});
}

Rgb albedo(const Bsdf& bsdf) {
  constexpr int count = 10'946;
  Vec3 sum;
  for (int i = 0; i < count; ++i)
    sum += to_vec3(
        sample_of(bsdf, lattice_point(i, count, {0.5, 0.5}), plastic_point(i, {}).x).weight);
  return to_rgb(sum / count);
}

testing::AssertionResult follows_its_pdf(const Bsdf& bsdf) {
  return samples_follow(
      [&](Vec2 u, double extra) {
        const BsdfSample sample = sample_of(bsdf, u, extra);
        return sample.pdf > 0 ? widen(sample.wi) : Vec3{};
      },
      [&](Vec3 wi) { return bsdf.eval(narrow(wi)).pdf; });
}

TEST(Bsdf, SamplesFollowTheirDensity) {
  for (const std::string& material :
       {matte(red), glossy(grey(0.3F), grey(0.5F), 10), mirror(grey(0.4F), grey(0.5F)),
        surface(red, 0, 0.4), surface(white, 1, 0.9), surface(blue, 0.5, 0)}) {
    for (const double angle : {0.2, 1.3})
      EXPECT_TRUE(follows_its_pdf(Sample(material).towards(at_angle(angle)))) << material << angle;
  }
}

TEST(Bsdf, RoughGlassFollowsItsDensityFromBothSides) {
  const Sample glass(frosted(0.7));
  for (const double eta : {1 / 1.5, 1.5}) {
    for (const double angle : {0.3, 1.2})
      EXPECT_TRUE(follows_its_pdf(glass.towards(at_angle(angle), eta))) << eta << " " << angle;
  }
}

TEST(Bsdf, WhiteMaterialsKeepAllTheirLight) {
  for (const double roughness : {0.0, 0.1, 0.35, 0.7, 1.0}) {
    for (const double angle : {0.0, 0.7, 1.2, 1.5}) {
      for (const double metallic : {0.0, 0.5, 1.0}) {
        EXPECT_TRUE(
            is_near(albedo(Sample(surface(white, metallic, roughness)).towards(at_angle(angle))),
                    white, 0.005))
            << roughness << " " << angle << " " << metallic;
      }
      for (const double eta : {1 / 1.5, 1.5}) {
        EXPECT_TRUE(
            is_near(albedo(Sample(frosted(roughness)).towards(at_angle(angle), eta)), white, 0.01))
            << roughness << " " << angle << " " << eta;
      }
    }
  }
}

TEST(Bsdf, TheGlossyLobeIsNormalised) {
  for (const int exponent : {0, 5, 200}) {
    EXPECT_TRUE(
        is_near(albedo(Sample(glossy(black, {0.9F, 0.5F, 0.1F}, exponent)).towards(at_angle(1))),
                {0.9F, 0.5F, 0.1F}, 0.005));
  }
}

TEST(Bsdf, LabColoursAreBroughtUnderOneHighlightFirst) {
  EXPECT_TRUE(is_near(albedo(Sample(glossy({0.1F, 0.8F, 0.1F}, white, 9)).towards(at_angle(0.5))),
                      {0.3F, 1, 0.3F}, 0.005));
  EXPECT_TRUE(
      is_near(albedo(Sample(mirror({0.3F, 0.6F, 0.3F}, {0.1F, 0.9F, 0.1F})).towards(at_angle(0.5))),
              {0.4F / 1.5F, 1, 0.4F / 1.5F}, 0.005));
}

TEST(Bsdf, ReflectionIsReciprocal) {
  const Vec3 a = normalize({0.3, 0.5, 0.8});
  const Vec3 b = normalize({-0.9, -0.2, 0.25});
  for (const std::string& material : {glossy(grey(0.3F), grey(0.5F), 4),
                                      surface({0.9F, 0.5F, 0.1F}, 0.4, 0.6), surface(red, 0, 0)}) {
    const Sample sample(material);
    EXPECT_TRUE(is_near((1 / b.z) * sample.towards(a).eval(narrow(b)).value,
                        (1 / a.z) * sample.towards(b).eval(narrow(a)).value))
        << material;
  }
}

TEST(Bsdf, RefractionIsReciprocalButForTheSquareOfTheIndex) {
  const Vec3 outside = normalize({0.5, 0.1, 0.8});
  const Vec3 inside = normalize({-0.3, 0.1, -0.9});
  const auto value = [](float eta, Vec3 wo, Vec3 wi) {
    return kernel::RoughDielectric<float>{{0.3F, 0.3F}, eta, white, white}
        .eval({upright, narrow(wo)}, narrow(wi))
        .value.r;
  };
  const double entering = value(1 / 1.5F, outside, inside) / -inside.z;
  const double leaving = value(1.5F, -inside, -outside) / outside.z;
  EXPECT_GT(leaving, 0.1);
  EXPECT_NEAR(entering / leaving, 2.25, 1e-5);
}

TEST(Bsdf, TheEndsOfTheRandomRangeGiveFiniteSamples) {
  for (const std::string& material :
       {matte(red), glossy(red, white, 1'000'000), surface(white, 1, 0.04), frosted(1), glass(1.5),
        matte(black)}) {
    const Sample sample(material);
    for (const Vec3 wo : {Vec3{0, 0, 1}, Vec3{1, 0, 1e-9}}) {
      for (unsigned corner = 0; corner < 8; ++corner) {
        const Vec3 u = Bounds{{}, splat(1 - 0x1p-31)}.corner(corner);
        const BsdfSample found = sample_of(sample.towards(wo, 1.5), {u.x, u.y}, u.z);
        EXPECT_TRUE(is_finite(widen(found.wi)) && is_finite(to_vec3(found.weight)) &&
                    std::isfinite(found.pdf))
            << material << corner;
      }
    }
  }
}

std::string layered(Rgb color, double metallic, double roughness, Text layers,
                    Text attributes = "") {
  return tag(
      "Material", "",
      rgb("DiffuseColor", color) + tag("Surface",
                                       "metallic='" + std::to_string(metallic) + "' roughness='" +
                                           std::to_string(roughness) + "' " + attributes,
                                       layers));
}

constexpr Vec3 oblique{0.48, 0.6, 0.64};
const char* const rough_coat = "<Clearcoat/><ClearcoatRoughness value='0.4'/>";

TEST(Layers, SamplesFollowTheirDensity) {
  for (const std::string& material :
       {layered(red, 0, 0.6, rough_coat), layered(red, 0, 1, "<Sheen/>"),
        layered(white, 1, 0.4, "<Anisotropy value='0.8'/>"),
        layered(white, 0, 0.5, "<DiffuseTransmission value='0.6'/>"),
        layered(white, 1, 0.6, "<Anisotropy value='0.5'/>", "distribution='beckmann'"),
        layered(white, 1, 0.7, "", "distribution='separable-ggx'"),
        layered(blue, 0.3, 0.5, "<Iridescence/><Specular value='0.5'/>")})
    EXPECT_TRUE(follows_its_pdf(Sample(material).towards(oblique))) << material;
  const Sample glass(tag(
      "Material", "refraction_index='1.5'",
      rgb("TransparentColor", white) +
          "<Surface roughness='0.6' distribution='beckmann'><Anisotropy value='0.4'/></Surface>"));
  EXPECT_TRUE(follows_its_pdf(glass.towards(oblique, 1 / 1.5)));
}

TEST(Layers, KeepAllTheLightOfAWhiteBase) {
  for (const char* layers :
       {"<Clearcoat/>", rough_coat, "<Sheen/><SheenRoughness value='0.3'/>",
        "<Anisotropy value='0.5'/>", "<Anisotropy/>", "<Specular value='0.3'/>",
        "<DiffuseTransmission value='0.5'/><Sheen/><Clearcoat value='0.5'/>"}) {
    for (const double metallic : {0.0, 1.0}) {
      for (const double roughness : {0.15, 0.7}) {
        const Sample sample(layered(white, metallic, roughness, layers));
        for (const Vec3 wo : {Vec3{0, 0, 1}, oblique, at_angle(1.35)})
          EXPECT_TRUE(is_near(albedo(sample.towards(wo)), white, 0.01))
              << layers << metallic << " " << roughness << " " << wo.z;
      }
    }
  }
  EXPECT_TRUE(is_near(
      albedo(Sample(layered(white, 1, 0.8, "", "distribution='beckmann'")).towards(oblique)), white,
      0.01));
  for (const double metallic : {0.0, 1.0})
    EXPECT_LT(max_component(
                  albedo(Sample(layered(white, metallic, 0.4, "<Iridescence/>")).towards(oblique))),
              1.005);
}

/// Each is alone over a black base that reflects nothing.
TEST(Layers, EachLobeIsReciprocal) {
  const std::string bare = "<Specular value='0'/>";
  const Vec3 other = normalize({-0.9, -0.2, 0.25});
  for (const std::string& material :
       {layered(black, 0, 1, bare + rough_coat), layered(black, 0, 1, bare + "<Sheen/>"),
        layered(red, 1, 0.4, "<Anisotropy value='0.7'/>"),
        layered(red, 0, 0.5, "<Specular value='0.5'/>"),
        layered(red, 1, 0.7, "<Anisotropy value='0.3'/>", "distribution='beckmann'"),
        layered(red, 1, 0.7, "", "distribution='separable-ggx'")}) {
    const Sample sample(material);
    const Rgb forth = (1 / other.z) * sample.towards(oblique).eval(narrow(other)).value;
    EXPECT_GT(forth.r, 1e-3) << material;
    EXPECT_TRUE(is_near(forth, (1 / oblique.z) * sample.towards(other).eval(narrow(oblique)).value))
        << material;
  }
  const Sample leaf(layered(black, 0, 1, bare + "<DiffuseTransmission/>"));
  for (const auto& [wo, wi] : {std::pair{oblique, other}, {other, oblique}})
    EXPECT_TRUE(is_near(leaf.towards(wo).eval(narrow(-wi)).value, grey(wi.z / pi)));
}

TEST(Layers, ReflectHeadOnWhatGltfSays) {
  const auto head_on = [](Text layers) {
    return Sample(layered(black, 0, 0, layers)).towards({0, 0, 1});
  };
  EXPECT_TRUE(is_near(head_on("<Specular value='0.5'/><SpecularTint red='2' green='1'/>").mirrored,
                      {0.04F, 0.02F, 0}));
  EXPECT_NEAR(head_on("<Clearcoat value='0.5'/>").coat_mirrored, 0.02, 1e-6);
}

/// Airy's formula, for a film whose index is the root of the glass's.
TEST(ThinFilm, AQuarterWaveCancelsGreenAndAHalfWaveDoesNot) {
  const float index = std::sqrt(1.5F);
  const auto green_of = [&](float waves) {
    return kernel::thin_film_reflectance(1.0F, index, waves * 550 / index, grey(0.04F)).g;
  };
  EXPECT_NEAR(green_of(0.25F), 0, 0.002);
  EXPECT_NEAR(green_of(0.5F), 0.04, 0.003);
  EXPECT_NEAR(green_of(0), 0.04, 1e-4);
}

TEST(Dispersion, GivesTheAbbeNumberAndAveragesToWhite) {
  const auto shift_at = [](float nanometres) {
    return kernel::Wavelength<float>{(nanometres - 430) / 220}.index_shift();
  };
  EXPECT_NEAR(shift_at(587.56F), 0, 1e-5);
  EXPECT_NEAR(shift_at(486.13F) - shift_at(656.27F), 1.0 / 20, 1e-4);
  Rgb sum;
  for (int i = 0; i < 60; ++i)
    sum += (1.0F / 60) * kernel::Wavelength<float>{(static_cast<float>(i) + 0.5F) / 60}.color();
  EXPECT_TRUE(is_near(sum, white));
}

TEST(PhaseFunction, FollowsItsDensityIsReciprocalAndHasItsMeanCosine) {
  const Vec3f before = narrow(oblique);
  for (const float g : {-0.6F, 0.0F, 0.85F}) {
    const kernel::HenyeyGreenstein<float> phase{g};
    EXPECT_TRUE(
        samples_follow([&](Vec2 u, double) { return widen(phase.sample(before, narrow(u))); },
                       [&](Vec3 after) { return phase.eval(before, narrow(after)); }))
        << g;
    EXPECT_NEAR(phase.eval(before, {0, 0, 1}), phase.eval({0, 0, -1}, -before), 1e-6);
    double mean = 0;
    for (int i = 0; i < 987; ++i)
      mean += dot(before, phase.sample(before, narrow(lattice_point(i, 987, {0.5, 0.5})))) / 987;
    EXPECT_NEAR(mean, g, 1e-3);
  }
}

TEST(Fresnel, AConductorWithNoExtinctionIsADielectric) {
  for (const double angle : {0.0, 0.6, 1.4}) {
    EXPECT_NEAR(kernel::conductor_reflectance({grey(1.5F), black}, std::cos(angle)).r,
                fresnel_reference(angle, 1, 1.5), 1e-6);
  }
  EXPECT_NEAR(kernel::conductor_reflectance({grey(0.2F), grey(3)}, 1).r, (0.64 + 9) / (1.44 + 9),
              1e-6);
}

}  // namespace
}  // namespace lancer::test
