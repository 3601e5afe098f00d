#include "stratagus_bridge/art/pictures.h"

#include "game/terrain.h"
#include "support/text.h"

namespace jalad::stratagus_bridge {
namespace {

/// The engine does not check frame numbers, so sheets hold more than any script uses.
constexpr int sheet_columns = 5;
constexpr int figure_frames = 100;
constexpr int building_frames = 10;
constexpr int interface_frames = 250;

/// Figures are symmetrical, because the engine mirrors those that face west.
bool in_figure(Subject subject, int dx, int dy, int radius) {
  const int x = std::abs(dx);
  const int y = std::abs(dy);
  switch (subject) {
    case Subject::worker: return x * x + y * y <= (radius - 4) * (radius - 4);
    case Subject::melee: return std::max(x, y) <= radius - 3;
    case Subject::rider: return x + y <= radius + 2;
    case Subject::ranged: return dy <= radius - 2 && 2 * x <= dy + 2 * radius - 13;
    case Subject::siege: return std::max(x, y) <= radius && std::min(x, y) <= radius - 9;
    case Subject::flyer: return x <= radius + 8 && std::abs(dy + x / 2 - 5) <= radius - 8;
    default: return x * x + 4 * y * y <= 4 * radius * radius;
  }
}

void draw_figure(Canvas& frame, const Picture& picture) {
  constexpr int radius = 14;
  frame.shape(Ink::white,
              [&](int dx, int dy) { return in_figure(picture.subject, dx, dy, radius); });
  frame.shape(Ink::owner,
              [&](int dx, int dy) { return in_figure(picture.subject, dx, dy, radius - 2); });
  if (picture.label == "gold" || picture.label == "wood") {
    frame.fill(frame.width() / 2 - 4, frame.height() / 2 - 4, 9, 9,
               picture.label == "gold" ? Ink::gold : Ink::trunk);
  }
}

void draw_building(Canvas& frame, const Picture& picture, bool finished) {
  const bool owned = picture.subject != Subject::source;
  frame.fill(1, 1, frame.width() - 2, frame.height() - 2, Ink::black);
  frame.fill(3, 3, frame.width() - 6, frame.height() - 6, owned ? Ink::owner : Ink::gold);
  if (owned && !finished)
    frame.shape(Ink::gray, [](int dx, int dy) { return (dx + dy + 400) % 8 < 3; });
  const auto words = support::split(picture.label, ' ');
  int top = frame.height() / 2 - 7 * static_cast<int>(words.size());
  for (const auto word : words) {
    const int length = static_cast<int>(word.size());
    const int scale = 8 * length < frame.width() - 6 ? 2 : 1;
    frame.write(frame.width() / 2 - 2 * scale * length + 1, top, word, scale,
                owned ? Ink::white : Ink::black);
    top += 14;
  }
}

void draw_ground(Canvas& frame, game::Ground ground) {
  using enum game::Ground;
  const Ink base = ground == land || ground == forest ? Ink::grass
                   : ground == water                  ? Ink::water
                   : ground == coast                  ? Ink::shallows
                                                      : Ink::dirt;
  frame.fill(0, 0, frame.width(), frame.height(), base);
  if (ground == forest)
    frame.shape(Ink::leaves, [](int dx, int dy) { return dx * dx + dy * dy < 300; });
  if (ground == rock)
    frame.shape(Ink::gray, [](int dx, int dy) { return std::abs(dx) + std::abs(dy) < 24; });
  if (ground == wall || ground == blocked) frame.fill(2, 2, 28, 28, Ink::panel);
}

Canvas draw_frame(const Picture& picture, int index) {
  Canvas frame(picture.width, picture.height);
  switch (picture.subject) {
    case Subject::backdrop:
    case Subject::panel: frame.fill(0, 0, frame.width(), frame.height(), Ink::panel); break;
    case Subject::cursor:
      frame.shape(Ink::white, [&](int dx, int dy) {
        return dx + dy < 0 && std::abs(dx - dy) < -(dx + dy) / 3 + 1;
      });
      break;
    case Subject::font: {
      const int scale = std::max(1, std::min(picture.width / 4, picture.height / 6));
      frame.write(0, (picture.height - 5 * scale) / 2,
                  std::string(1, static_cast<char>(' ' + index)), scale, Ink::lettering);
      break;
    }
    case Subject::tileset:
      draw_ground(frame, index < std::ssize(picture.label) ? game::Ground{picture.label[index]}
                                                           : game::Ground::land);
      break;
    case Subject::missile:
      frame.shape(Ink::gold, [](int dx, int dy) { return dx * dx + dy * dy < 12; });
      break;
    case Subject::remains:
      frame.shape(Ink::gray,
                  [](int dx, int dy) { return std::abs(dx) == std::abs(dy) && std::abs(dx) < 6; });
      break;
    case Subject::gauge:
      frame.fill(0, 0, frame.width(), frame.height(), Ink::black);
      frame.fill(0, 1, frame.width() * (figure_frames - index) / figure_frames, frame.height() - 2,
                 Ink::white);
      break;
    case Subject::nothing: break;
    case Subject::site:
    case Subject::building:
    case Subject::source:
      draw_building(frame, picture, index == 0 && picture.subject != Subject::site);
      break;
    default: draw_figure(frame, picture);
  }
  return frame;
}

int frame_count(const Picture& picture) {
  switch (picture.subject) {
    case Subject::tileset: return static_cast<int>(picture.label.size());
    case Subject::site:
    case Subject::building:
    case Subject::source: return building_frames;
    case Subject::font: return interface_frames;
    case Subject::panel: return picture.width < 64 ? interface_frames : building_frames;
    default: return figure_frames;
  }
}

}  // namespace

Canvas draw(const Picture& picture) {
  // The engine plays a cursor's frames in turn, and draws a backdrop whole.
  if (picture.subject == Subject::backdrop || picture.subject == Subject::cursor)
    return draw_frame(picture, 0);
  const int columns = picture.subject == Subject::tileset ? 16 : sheet_columns;
  const int rows = (frame_count(picture) + columns - 1) / columns;
  Canvas sheet(picture.width * columns, picture.height * rows);
  const bool varied =
      game::contains(std::array{Subject::font, Subject::tileset, Subject::gauge}, picture.subject);
  Canvas frame = draw_frame(picture, 0);
  for (int index = 0; index < columns * rows; ++index) {
    if (varied || index == 1) frame = draw_frame(picture, index);
    sheet.paste(index % columns * picture.width, index / columns * picture.height, frame);
  }
  return sheet;
}

}  // namespace jalad::stratagus_bridge
