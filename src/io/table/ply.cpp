#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <sstream>
#include <vector>

#include "core/limits.hpp"
#include "io/table/source.hpp"
#include "io/table/text_file.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

constexpr std::size_t most_properties = 100;
constexpr std::size_t most_header_bytes = 1 << 16;

struct Type {
  std::string_view name, other_name;
  std::size_t bytes;
  enum { with_sign, without_sign, real } kind;
};

constexpr auto types = std::to_array<Type>({{"char", "int8", 1, Type::with_sign},
                                            {"uchar", "uint8", 1, Type::without_sign},
                                            {"short", "int16", 2, Type::with_sign},
                                            {"ushort", "uint16", 2, Type::without_sign},
                                            {"int", "int32", 4, Type::with_sign},
                                            {"uint", "uint32", 4, Type::without_sign},
                                            {"float", "float32", 4, Type::real},
                                            {"double", "float64", 8, Type::real}});

struct Property {
  std::string name;
  const Type* type = nullptr;
  const Type* count_type = nullptr;  ///< Of a list.
};

struct Element {
  std::string name;
  std::uint64_t count = 0;
  std::vector<Property> properties;
};

struct Ply {
  std::string name;
  std::string format;
  std::vector<Element> elements;  ///< Up to the vertices.
  std::string body;

  [[noreturn]] void refuse(std::string_view fault) const {
    throw InputError(fmt::format("{}: the PLY file {}: export it again", name, fault));
  }
};

const Type* type_named(const Ply& ply, const std::string& name) {
  for (const Type& type : types)
    if (name == type.name || name == type.other_name) return &type;
  ply.refuse("has a property of the unknown type " + quote(name));
}

void read_header(Ply& ply, const std::string& header) {
  std::istringstream lines(header);
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line);
    std::string word;
    words >> word;
    if (word == "format") words >> ply.format;
    if (word == "element") {
      if (!ply.elements.empty() && ply.elements.back().name == "vertex") break;
      Element& element = ply.elements.emplace_back();
      if (!(words >> element.name >> element.count)) ply.refuse("has an element with no count");
    }
    if (word != "property" || ply.elements.empty()) continue;
    Property& property = ply.elements.back().properties.emplace_back();
    if (words >> word; word == "list") {
      words >> word;
      property.count_type = type_named(ply, word);
      words >> word;
    }
    property.type = type_named(ply, word);
    words >> property.name;
  }
  if (ply.format != "ascii" && ply.format != "binary_little_endian" && ply.format != "binary_big_endian")
    ply.refuse("has the unknown format " + quote(ply.format));
  if (ply.elements.empty() || ply.elements.back().name != "vertex" || ply.elements.back().properties.empty())
    ply.refuse("has no vertices");
  const Element& vertices = ply.elements.back();
  if (vertices.count > limits::max_cloud_points || vertices.properties.size() > most_properties)
    throw LimitError(fmt::format(
        "{} has {} vertices of {} properties, and the limits are {} and {}: export fewer", ply.name,
        vertices.count, vertices.properties.size(), limits::max_cloud_points, most_properties));
}

class Vertices final : public RowStream {
 public:
  explicit Vertices(const Ply& ply) : ply_(ply), rest_(ply.body) {
    for (const Element& element : std::span(ply.elements).first(ply.elements.size() - 1))
      for (std::uint64_t k = 0; k < element.count && !element.properties.empty(); ++k) read(element);
  }

  Row next() override {
    const Element& vertices = ply_.elements.back();
    if (number_ > vertices.count) return {};
    if (number_++ > 0) {
      read(vertices);
    } else {
      cells_.clear();
      for (const Property& property : vertices.properties) cells_.push_back(printable(property.name));
    }
    row_.assign(cells_.begin(), cells_.end());
    return row_;
  }
  std::uint64_t number() const override { return number_; }

 private:
  void read(const Element& element) {
    cells_.clear();
    for (const Property& property : element.properties) {
      cells_.push_back(value(property.count_type != nullptr ? *property.count_type : *property.type));
      if (cells_.back().ends_with("inf")) cells_.back() = "nan";  // The beam did not come back.
      if (property.count_type == nullptr) continue;
      std::uint64_t count = 0;
      std::from_chars(cells_.back().data(), cells_.back().data() + cells_.back().size(), count);
      while (count-- > 0) value(*property.type);
    }
  }

  std::string_view take(std::size_t bytes) {
    if (bytes == 0 || bytes > rest_.size())
      ply_.refuse(fmt::format("is cut short: its header promises {} vertices", ply_.elements.back().count));
    const std::string_view taken = rest_.substr(0, bytes);
    rest_.remove_prefix(bytes);
    return taken;
  }

  std::string value(const Type& type) {
    if (ply_.format == "ascii") {
      constexpr std::string_view blanks = " \t\r\n";
      rest_.remove_prefix(std::min(rest_.find_first_not_of(blanks), rest_.size()));
      return printable(take(std::min(rest_.find_first_of(blanks), rest_.size())));
    }
    const std::string_view bytes = take(type.bytes);
    const bool is_big_endian = ply_.format == "binary_big_endian";
    std::uint64_t bits = 0;
    for (std::size_t k = 0; k < bytes.size(); ++k)
      bits = bits << 8 | static_cast<unsigned char>(bytes[is_big_endian ? k : bytes.size() - 1 - k]);
    if (type.kind == Type::real)
      return type.bytes == 4 ? fmt::to_string(std::bit_cast<float>(static_cast<std::uint32_t>(bits)))
                             : fmt::to_string(std::bit_cast<double>(bits));
    const std::size_t unused = type.kind == Type::with_sign ? 64 - 8 * type.bytes : 0;
    return fmt::to_string(static_cast<std::int64_t>(bits << unused) >> unused);
  }

  const Ply& ply_;
  std::string_view rest_;
  std::vector<std::string> cells_;
  std::vector<std::string_view> row_;
  std::uint64_t number_ = 0;
};

class PlySource final : public Source {
 public:
  explicit PlySource(TextFile& file) : ply_{.name = file.name(), .body = file.next_bytes()} {
    const std::size_t last_line =
        std::string_view(ply_.body).substr(0, most_header_bytes).find("\nend_header");
    const std::size_t end = last_line == std::string::npos ? last_line : ply_.body.find('\n', last_line + 1);
    if (end == std::string::npos) ply_.refuse("has no end to its header");
    read_header(ply_, ply_.body.substr(0, last_line));
    ply_.body.erase(0, end + 1);
    for (std::string piece = file.next_bytes(); !piece.empty(); piece = file.next_bytes()) ply_.body += piece;
    sha256_ = file.sha256();
  }

  Kind kind() const override { return Kind::ply; }
  std::size_t views() const override { return 1; }
  std::unique_ptr<RowStream> peek(std::size_t /*view*/) const override {
    return std::make_unique<Vertices>(ply_);
  }
  std::string sha256() override { return sha256_; }

 private:
  Ply ply_;
  std::string sha256_;
};

}  // namespace

std::unique_ptr<Source> open_ply(TextFile& file) {
  return std::make_unique<PlySource>(file);
}

}  // namespace pipefit
