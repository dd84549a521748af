#include "formats/scn/xml_stream.h"

#include <vector>

#include <fmt/format.h>

#include "base/text.h"

namespace lancer::scn {
namespace {

/// Ends a window that stops short of the end of the file. pugixml keeps the tree that it has built
/// when the text runs out, so the ancestors of this mark are the elements still open at the cut.
constexpr std::string_view cut_name = "lancer-cut";

std::string explain(pugi::xml_parse_status status, bool at_end) {
  if (status == pugi::status_no_document_element) {
    return "this does not start with an XML element; a Lancer scene is <Scene>...</Scene>, so this "
           "file is "
           "empty or is another program's";
  }
  if (at_end) return "the file ends before its elements are closed; it may be cut short";
  switch (status) {
    case pugi::status_end_element_mismatch:
      return "this closing tag does not match the open element; look above for a missing '/>' or "
             "closing tag";
    case pugi::status_bad_attribute:
      return "this attribute is malformed; write name=\"value\"";
    default:
      return "this is not well-formed XML; look for a missing quote, '<' or '>'";
  }
}

class XmlStream {
 public:
  XmlStream(const Source& source, Diagnostics& diagnostics, XmlHandler& handler)
      : source_(source), diagnostics_(diagnostics), handler_(handler) {}

  void run(size_t window_bytes) {
    // Binary files hold a '<' somewhere by chance, and would be blamed for their XML.
    if (std::string_view(source_.text).substr(0, 256).find('\0') != std::string_view::npos) {
      diagnostics_.error(source_, 0,
                         "this is not text, so it is another program's file; a Lancer scene is "
                         "<Scene>...</Scene>");
      diagnostics_.stop_on_errors(source_);
    }
    size_t bytes = window_bytes;
    do {
      const size_t before = position_;
      read_window(std::min(source_.text.find('<', position_ + bytes), source_.text.size()));
      // A cut inside a comment or a large element gets nowhere: try again with more.
      bytes = position_ == before ? 2 * bytes : std::max(window_bytes, reopening_.size());
    } while (position_ < source_.text.size());
  }

 private:
  void read_window(size_t end) {
    const bool is_last = end == source_.text.size();
    buffer_.assign(reopening_).append(source_.text, position_, end - position_);
    if (!is_last) buffer_ += fmt::format("<{}/>\n", cut_name);
    const pugi::xml_parse_result result = document_.load_buffer_inplace(
        buffer_.data(), buffer_.size(), pugi::parse_default, pugi::encoding_utf8);
    const XmlWindow window{source_, diagnostics_, buffer_.data() + reopening_.size(), position_};
    // The end of the file may be all comments, with no element left for pugixml to find.
    const bool is_trailer = result.status == pugi::status_no_document_element && position_ > 0;
    if (is_last && !result && !is_trailer) {
      const size_t at = window.offset_of(buffer_.data() + result.offset);
      const bool at_end = at + 1 >= end || source_.text.find('>', at) == std::string::npos;
      const bool is_foreign = position_ == 0 && !trim(source_.text).starts_with('<');
      diagnostics_.error(
          source_, static_cast<SourceOffset>(is_foreign ? 0 : at),
          explain(is_foreign ? pugi::status_no_document_element : result.status, at_end));
      diagnostics_.stop_on_errors(source_);
    }
    const pugi::xml_node stop = is_last ? pugi::xml_node{} : first_unfinished();
    if (!is_last && stop.empty()) return;
    deliver(stop, window);
    position_ = is_last ? end : window.offset_of(stop.name()) - 1;
  }

  /// The mark, or the element around it that must arrive whole. Empty if the mark was not reached.
  pugi::xml_node first_unfinished() const {
    pugi::xml_node node = document_.last_child();
    while (handler_.is_container(node.name())) node = node.last_child();
    pugi::xml_node last = node;
    while (!last.last_child().empty()) last = last.last_child();
    const bool is_mark = last.name() == buffer_.data() + buffer_.size() - cut_name.size() - 3;
    return is_mark ? node : pugi::xml_node{};
  }

  void deliver(pugi::xml_node stop, const XmlWindow& window) {
    pugi::xml_node parent = document_;
    for (size_t i = 0; i < tag_starts_.size(); ++i) parent = parent.first_child();
    pugi::xml_node node = parent.first_child();
    while (node.empty() ? !tag_starts_.empty() : node != stop) {
      if (node.empty()) {
        handler_.close();
        reopening_.resize(tag_starts_.back());
        tag_starts_.pop_back();
        node = parent.next_sibling();
        parent = parent.parent();
      } else if (handler_.is_container(node.name())) {
        handler_.open(node, window);
        tag_starts_.push_back(reopening_.size());
        reopening_.append("<").append(node.name()).append(">");
        parent = node;
        node = node.first_child();
      } else {
        if (node.type() == pugi::node_element) handler_.element(node, window);
        node = node.next_sibling();
      }
    }
  }

  const Source& source_;
  Diagnostics& diagnostics_;
  XmlHandler& handler_;
  size_t position_ = 0;
  std::string reopening_;  ///< The start tags of the open containers, which begin each window.
  std::vector<size_t> tag_starts_;
  std::string buffer_;
  pugi::xml_document document_;
};

}  // namespace

void stream_xml(const Source& source, Diagnostics& diagnostics, XmlHandler& handler,
                size_t window_bytes) {
  XmlStream(source, diagnostics, handler).run(window_bytes);
}

}  // namespace lancer::scn
