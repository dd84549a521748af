#include "formats/xml.h"

#include <cstring>
#include <memory>
#include <vector>

#include <expat.h>

#include "base/parallel.h"
#include "base/text.h"

namespace lancer {
namespace {

/// What expat found in one block. Each has a cache line to itself, since two threads use two.
class alignas(64) Events {
 public:
  void clear() {
    events_.clear();
    strings_.clear();
  }

  void add_start(const char* name, const char** attributes, size_t offset, size_t line) {
    const size_t first = strings_.size();
    keep(name);
    for (; *attributes != nullptr; ++attributes) keep(*attributes);
    events_.push_back({Kind::start, strings_.size() - first, offset, line});
  }
  void add_end() { events_.push_back({Kind::end}); }
  void add_text(std::string_view piece) {
    if (trim(piece).empty()) return;
    strings_ += piece;
    events_.push_back({Kind::text, piece.size()});
  }

  void replay(XmlHandler& handler) const {
    std::vector<const char*> words;
    const char* at = strings_.data();
    for (const auto& [kind, bytes, offset, line] : events_) {
      if (kind == Kind::end) handler.end();
      if (kind == Kind::text) handler.text({at, bytes});
      if (kind == Kind::start) {
        words.clear();
        for (const char* word = at; word < at + bytes; word += std::strlen(word) + 1)
          words.push_back(word);
        words.push_back(nullptr);
        handler.start({words[0], &words[1], offset, line});
      }
      at += bytes;
    }
  }

 private:
  enum class Kind : uint8_t { start, end, text };
  struct Event {
    Kind kind;
    size_t bytes = 0, offset = 0, line = 0;
  };

  void keep(const char* word) { strings_.append(word, std::strlen(word) + 1); }

  std::vector<Event> events_;
  std::string strings_;
};

class Expat {
 public:
  explicit Expat(const char* encoding) : parser_(XML_ParserCreate(encoding), XML_ParserFree) {
    if (!parser_) throw std::bad_alloc();
    XML_SetUserData(parser_.get(), this);
    XML_SetStartElementHandler(
        parser_.get(), [](void* self, const char* name, const char** attributes) {
          record(self, [&](Events& events, XML_Parser parser) {
            events.add_start(name, attributes, XML_GetCurrentByteIndex(parser),
                             XML_GetCurrentLineNumber(parser));
          });
        });
    XML_SetEndElementHandler(parser_.get(), [](void* self, const char* /*name*/) {
      record(self, [](Events& events, XML_Parser /*parser*/) { events.add_end(); });
    });
    XML_SetCharacterDataHandler(parser_.get(), [](void* self, const char* text, int size) {
      record(self,
             [&](Events& events, XML_Parser /*parser*/) { events.add_text({text, text + size}); });
    });
  }
  Expat(const Expat&) = delete;
  Expat& operator=(const Expat&) = delete;

  /// Returns whether there is more to read.
  bool read(std::string_view block, Events& events) {
    events.clear();
    events_ = &events;
    const XML_Status status = XML_Parse(parser_.get(), std::to_address(block.begin()),
                                        static_cast<int>(block.size()), block.empty() ? 1 : 0);
    if (is_out_of_memory_) throw std::bad_alloc();
    if (status != XML_STATUS_OK)
      fault = {XML_GetCurrentLineNumber(parser_.get()),
               XML_ErrorString(XML_GetErrorCode(parser_.get()))};
    return !fault && !block.empty();
  }

  std::optional<XmlFault> fault;

 private:
  /// An exception must not pass through expat, which is C.
  template <class Add>
  static void record(void* self, Add add) {
    Expat& expat = *static_cast<Expat*>(self);
    try {
      add(*expat.events_, expat.parser_.get());
    } catch (const std::bad_alloc&) {
      expat.is_out_of_memory_ = true;
    }
  }

  std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser_;
  Events* events_ = nullptr;
  bool is_out_of_memory_ = false;
};

}  // namespace

std::optional<XmlFault> parse_xml(const std::function<std::string_view()>& next_block,
                                  XmlHandler& handler, const char* encoding) {
  Expat expat(encoding);
  Events ready, ahead;
  for (bool has_more = expat.read(next_block(), ready); has_more; std::swap(ready, ahead)) {
    side_by_side([&] { ready.replay(handler); },
                 [&] { has_more = expat.read(next_block(), ahead); });
  }
  ready.replay(handler);
  return expat.fault;
}

}  // namespace lancer
