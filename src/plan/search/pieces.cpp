#include "plan/search/pieces.hpp"

#include <algorithm>
#include <cassert>

namespace pipefit::planning {

Stock stock_of(const Rules& rules, PairSource& pairs, Effort& effort, std::size_t at_hand) {
  const bool was_turned = std::ranges::any_of(rules.yard().taken, [&](const Yard::Taken& taken) {
    return taken.loose.side() == Side::south && !rules.is_built(taken.loose.pipe());
  });
  Shape shape{.no_flip = rules.options().most_turns() == 0U && !was_turned, .ring = rules.options().ring};
  if (rules.lead() != nullptr) shape.anchor = rules.lead()->exit();
  for (const Section& section : rules.sections_ahead())
    shape.sections.push_back({section.entry(), section.exit()});
  shape.is_closed = rules.end_item() && !shape.sections.empty();
  std::vector<Pipe> pipes = rules.yard().rack;
  std::ranges::sort(pipes);
  return {pairs, pipes, shape, effort, at_hand};
}

std::uint32_t pieces_in(const Rules& rules, std::uint32_t pipes) {
  std::uint32_t hidden = rules.lead_pipes();
  for (const Section& section : rules.sections_ahead()) hidden += section.pipes() - 1;
  return pipes - std::min(pipes, hidden);
}

Order order_of(const Stock& stock, std::span<const End> entries) {
  Order order;
  for (const End entry : entries)
    if (const Node node = stock.node_of(entry); node < stock.tail()) order.push_back(node);
  return order;
}

Entries entries_of(const Rules& rules, const Stock& stock, const Order& order) {
  Entries entries;
  const auto add = [&](const Section& section) {
    for (std::uint32_t nth = 0; nth < section.pipes(); ++nth) entries.push_back(section.entry_at(nth));
  };
  if (rules.lead() != nullptr) add(*rules.lead());
  for (const Node node : order) {
    const std::optional<std::size_t> section = stock.section_of(node);
    assert(!section || node % 2 == 0);
    if (section)
      add(rules.sections_ahead()[*section]);
    else
      entries.push_back(stock.end_of(node));
  }
  return entries;
}

String string_of(const Rules& rules, const Stock& stock, const Order& order) {
  Entries entries = entries_of(rules, stock, order);
  if (rules.options().ring) entries.push_back(entries.front());
  std::vector<std::pair<End, End>> joints;
  for (std::size_t place = 1; place < entries.size(); ++place)
    if (rules.made_weld(entries[place - 1].other()) == nullptr)
      joints.emplace_back(entries[place - 1].other(), entries[place]);
  const std::vector<Fit> fits = stock.pairs().fit_each(joints);
  stock.effort().spend(joints.size());
  String string;
  for (std::size_t place = 1, next = 0; place < entries.size(); ++place) {
    const Weld* made = rules.made_weld(entries[place - 1].other());
    string.welds.push_back(
        made != nullptr ? *made : Weld{entries[place - 1].other(), entries[place], fits[next++].step});
  }
  return string;
}

}  // namespace pipefit::planning
