#pragma once

#include <functional>

namespace ads {

class Opener;

// Shows the tab that `holds` a thing already, or else one that is free for it, and gives its
// opener.
using TabChooser = std::function<Opener&(const std::function<bool(const Opener&)>& holds)>;

// What a tab may ask of the window.
struct TabActions {
  TabChooser place;
  std::function<void()> add;
  std::function<void()> close;  // The one on show.
  std::function<void(int tabs)> step;
};

}  // namespace ads
