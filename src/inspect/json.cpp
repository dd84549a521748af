#include <nlohmann/json.hpp>

#include "inspect/print.h"
#include "inspect/words.h"

namespace lancer::inspect {
namespace {

using Json = nlohmann::ordered_json;

Json json_of(Vec3 v) { return Json::array({v.x, v.y, v.z}); }
Json json_of(Rgb color) { return json_of(to_vec3(color)); }
Json json_of(Interval interval) { return Json::array({interval.enter, interval.exit}); }
Json json_of(kernel::Ending ending) { return name_of(ending); }

Json json_of(const Named& object) {
  return {{"kind", object.kind},
          {"name", object.name},
          {"line", object.line == 0 ? Json() : Json(object.line)}};
}

Json json_of(const ShadowRay& ray) {
  return {{"origin", json_of(ray.ray.origin)},
          {"direction", json_of(ray.ray.direction)},
          {"distance", ray.reach},
          {"transmitted", json_of(ray.transmitted)},
          {"blocker", ray.blocker ? json_of(*ray.blocker) : Json()}};
}

Json json_of(const device::RayLog::Photon& photon) {
  return {{"position", json_of(photon.position)},
          {"to_light", json_of(photon.to_light)},
          {"color", json_of(photon.value)}};
}

Json json_of(const Strip& strip);
Json json_of(const TermRecord& term);

template <class T>
Json json_of(const std::vector<T>& items) {
  Json list = Json::array();
  for (const T& item : items) list.push_back(json_of(item));
  return list;
}

Json json_of(const Strip& strip) {
  return {{"object", json_of(strip.object)},
          {"level", strip.level},
          {"cutter", strip.is_cutter},
          {"inside", json_of(strip.inside)},
          {"operands_missed", strip.operands_missed},
          {"cut_short", strip.is_cut_short}};
}

Json json_of(const TermRecord& term) {
  Json json{{"kind", name_of(term.kind)}, {"color", json_of(term.value)}};
  if (term.light) {
    json["light"] = json_of(*term.light);
    json["cosine"] = term.cosine;
    json["shadow_rays"] = json_of(term.shadow_rays);
  }
  if (term.kind == kernel::Term::caustic) json["photons"] = json_of(term.photons);
  return json;
}

Json json_of(const MaterialRecord& material) {
  Json json{{"model", name_of(material.model)},
            {"mix_part", material.mix_part},
            {"parameters", Json::object()},
            {"textured", Json::array()}};
  for (const auto& [name, label, value, is_color, is_textured] : material.parameters) {
    json["parameters"][name] = is_color ? json_of(value) : Json(value.r);
    if (is_textured) json["textured"].push_back(name);
  }
  return json;
}

Json json_of(const ScatteringRecord& scattering) {
  return {{"distance", scattering.distance},
          {"position", json_of(scattering.position)},
          {"material", json_of(scattering.material)}};
}

Json json_of(const HitRecord& hit) {
  return {{"object", json_of(hit.object)},           {"distance", hit.distance},
          {"position", json_of(hit.position)},       {"normal", json_of(hit.normal)},
          {"uv", Json::array({hit.uv.x, hit.uv.y})}, {"front", hit.is_front},
          {"boolean", json_of(hit.strips)},          {"material", json_of(hit.material)}};
}

}  // namespace

std::string as_json(const Report& report) {
  std::vector<Json> rays(report.rays.size());
  const auto take = [&](const std::vector<kernel::RayId>& ids) {
    Json list = Json::array();
    for (const kernel::RayId id : ids) list.push_back(std::move(rays[id]));
    return list;
  };
  for (size_t id = rays.size(); id-- > 0;) {
    const RayRecord& ray = report.rays[id];
    const bool is_guided = ray.kind == kernel::RayKind::guided;
    rays[id] = {{"kind", name_of(is_guided ? kernel::RayKind::scattered : ray.kind)},
                {"guided", is_guided},
                {"origin", json_of(ray.ray.origin)},
                {"direction", json_of(ray.ray.direction)},
                {"weight", json_of(ray.weight)},
                {"color", json_of(ray.total)},
                {"hit", ray.hit ? json_of(*ray.hit) : Json()},
                {"terms", json_of(ray.terms)},
                {"ends", json_of(ray.endings)}};
    if (ray.hit) rays[id]["hit"]["branches"] = ray.branches;
    if (ray.frame) rays[id]["frame"] = *ray.frame;
    if (ray.scattering) rays[id]["scattering"] = json_of(*ray.scattering);
    rays[id]["rays"] = take(ray.children);
  }
  const auto [width, height] = report.view.camera.size;
  Json json{{"pixel", Json::array({report.x, report.y})},
            {"size", Json::array({width, height})},
            {"mode", name_of(report.mode)},
            {"samples", report.samples.size()},
            {"all_samples", report.has_all_samples},
            {"color", json_of(report.color)}};
  json["rays"] = take(report.samples);
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace lancer::inspect
