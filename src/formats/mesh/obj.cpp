#include <unordered_map>

#include <fmt/format.h>

#include "formats/mesh/mesh_file.h"
#include "formats/mesh/mtl.h"
#include "formats/mesh/obj_run.h"
#include "formats/mesh/smoothing_groups.h"
#include "formats/text.h"

namespace lancer {
namespace {

/// Joins the runs of an OBJ file, in order.
class ObjReader {
 public:
  explicit ObjReader(const MeshJob& job)
      : job_(job), text_(job.path, job.diagnostics), libraries_(job, text_) {}

  MeshFile read() && {
    text_.read({}, [&](const TextFile::Run& run) {
      return [this, &run, parsed = std::make_shared<ObjRun>(run.text, run.offset)] {
        append(*parsed, run.runs_left);
      };
    });
    check_highest_indices();
    text_.stop_on_errors();
    Faces& faces = file_.faces;
    if (faces.triangles.empty())
      throw Error("it holds no face; it may be cut short, or not be a Wavefront OBJ");
    drop_missing(faces.uvs, ObjRun::uv_list);
    drop_missing(faces.normals, ObjRun::normal_list);
    if (faces.colors.values.empty()) faces.colors.values = std::move(zbrush_colors_);
    if (!faces.colors.values.empty()) faces.colors.values.resize(faces.positions.size());
    decode_colors(faces.colors.values, 0);
    mend_concave_polygons(faces);
    if (job_.uses_smoothing_groups) smooth();
    find_materials();
    return std::move(file_);
  }

 private:
  void append(ObjRun& run, size_t runs_left) {
    Faces& faces = file_.faces;
    text_.report(run.lines);
    const ObjRun::Counts before = ObjRun::counts_of(faces);
    for (size_t list = 0; list < ObjRun::list_count; ++list) {
      if (run.highest[list].index > highest_[list].index) highest_[list] = run.highest[list];
      if (before[list] + run.lowest[list].index < 0)
        report_missing(list, run.lowest[list], "not that many come before it");
    }
    zbrush_colors_.insert(zbrush_colors_.end(), run.zbrush_colors.begin(), run.zbrush_colors.end());
    run.resolve_relative_indices(before);
    for (const ObjRun::Statement& statement : run.statements) follow(statement);
    if (!run.faces.colors.values.empty()) faces.colors.values.resize(faces.positions.size());
    faces.append(run.faces, runs_left);
  }

  void follow(const ObjRun::Statement& statement) {
    const auto first =
        static_cast<uint32_t>(file_.faces.triangles.size()) + statement.first_triangle;
    const SourceOffset at = statement.place;
    switch (statement.kind) {
      case ObjRun::Statement::Kind::library:
        libraries_.read(statement.value, at);
        break;
      case ObjRun::Statement::Kind::material: {
        const auto [entry, is_new] =
            part_of_name_.try_emplace(std::string(statement.value), uses_.size() + 1);
        if (is_new) uses_.emplace_back(statement.value, at);
        file_.faces.runs.push_back({first, entry->second});
        break;
      }
      case ObjRun::Statement::Kind::smoothing: {
        const bool is_off = equal_ignoring_case(statement.value, "off") ||
                            parse_number(statement.value).value_or(1) == 0;
        const uint32_t group =
            group_of_name_.try_emplace(std::string(statement.value), group_of_name_.size() + 1)
                .first->second;
        smoothing_.push_back({first, is_off ? 0 : group});
        break;
      }
      case ObjRun::Statement::Kind::free_form:
        text_.warn_once("surf", at, "free-form surfaces are left out; export them as polygons");
    }
  }

  /// A face can do without its (u, v) and its normals.
  void report_missing(size_t list, ObjRun::Extreme index, std::string_view reason) {
    constexpr std::array names{"vertex", "uv", "normal"};
    const std::string message =
        fmt::format("there is no {} '{}': {}", names[list], index.written, reason);
    list == ObjRun::vertex_list ? text_.error(index.place, message)
                                : text_.warn_once(names[list], index.place, message);
  }

  /// A face may name a vertex that comes later. Some exporters number (u, v) and normals that they
  /// never write.
  void check_highest_indices() {
    const ObjRun::Counts counts = ObjRun::counts_of(file_.faces);
    for (size_t list = 0; list < ObjRun::list_count; ++list) {
      if (highest_[list].index > counts[list] && (list == ObjRun::vertex_list || counts[list] > 0))
        report_missing(list, highest_[list],
                       fmt::format("the file has {}, numbered from 1", counts[list]));
    }
  }

  template <class T>
  void drop_missing(Attribute<T>& attribute, ObjRun::List list) const {
    if (attribute.values.empty() || attribute.corners.empty()) attribute = {};
    if (highest_[list].index <= std::ssize(attribute.values)) return;
    for (Corners& corners : attribute.corners)
      std::ranges::replace_if(
          corners, [&](uint32_t index) { return index >= attribute.values.size(); }, no_index);
  }

  void smooth() {
    if (smoothing_.empty()) return;
    file_.is_faceted =
        std::ranges::all_of(smoothing_, [](Faces::Run run) { return run.part == 0; });
    if (!file_.is_faceted) add_normals_of_groups(file_.faces, smoothing_);
  }

  void find_materials() {
    if (uses_.empty()) return;
    libraries_.read_namesake_if_none();
    if (job_.is_bare) return;
    file_.parts.emplace_back();
    for (const auto& [name, at] : uses_)
      file_.parts.push_back({as_utf8(name), libraries_.material(name, at)});
  }

  const MeshJob& job_;
  TextFile text_;
  MtlLibraries libraries_;
  MeshFile file_;
  std::array<ObjRun::Extreme, ObjRun::list_count> highest_;
  std::unordered_map<std::string, uint32_t> part_of_name_, group_of_name_;
  std::vector<std::pair<std::string, SourceOffset>> uses_;  ///< Of the parts from 1 on.
  std::vector<Faces::Run> smoothing_;
  std::vector<Rgba> zbrush_colors_;
};

}  // namespace

MeshFile read_obj(const MeshJob& job) { return ObjReader(job).read(); }

}  // namespace lancer
