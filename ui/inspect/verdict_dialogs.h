#pragma once

#include <QWidget>

#include "core/analysis/inspection/inspector.h"

namespace ads {

// Plots what each limit does to the good parts and to `faulty` ones, of which there may be none,
// and gives the limit that the user has chosen. `save` is given a plot that the user wants to keep.
std::optional<double> ask_for_limit(QWidget& window, const Inspector& inspector,
                                    const std::vector<Judgement>& faulty,
                                    const std::function<void(const QImage&)>& save);

// Shows a part's figure, with a button for `save`.
void show_verdict_figure(QWidget& window, const QImage& figure, const std::function<void()>& save);

}  // namespace ads
