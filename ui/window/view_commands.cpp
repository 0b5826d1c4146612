// The View menu and the tool bar.
#include <QToolBar>
#include <QToolButton>

#include "core/figure/readouts.h"
#include "ui/window/commands.h"

namespace ads {
namespace {

template <typename Value>
auto overlay(Value Overlays::* member) {
  return [member](ViewOptions& options) -> Value& { return options.overlays.*member; };
}

// Without the style's gradient and bevel, which draw the eye from the pictures. Its buttons give up
// their words where those do not fit.
class FlatToolBar : public QToolBar {
 public:
  using QToolBar::QToolBar;

  void fit_words() {
    int needed = 0;
    for (const QAction* action : actions())
      needed +=
          action->isSeparator() ? 10 : fontMetrics().horizontalAdvance(action->iconText()) + 38;
    const QToolButton* last = findChild<QToolButton*>("method");
    const bool fit = needed + (last ? last->sizeHint().width() : 0) - 76 <= width();
    setToolButtonStyle(fit ? Qt::ToolButtonTextBesideIcon : Qt::ToolButtonIconOnly);
  }

 protected:
  void paintEvent(QPaintEvent*) override {}
  void resizeEvent(QResizeEvent* event) override {
    fit_words();
    QToolBar::resizeEvent(event);
  }
};

}  // namespace

void Commands::add_view_menu() {
  QMenu& view = *menus_->addMenu("&View");
  add_overlays(view);
  view.addSeparator();
  add_findings(view);
  view.addSeparator();
  add_option(view, {"&Target", {{"T"}}, {}, has_pair_}, &ViewOptions::target, true, false);
  add_option(view, {"&Split with the target", {{"S"}}, "split", has_pair_}, &ViewOptions::split,
             true, false)
      ->setIconText("Split");
  add_option(view, {"&Unaligned error", {{"U"}}, {}, has_pair_}, &ViewOptions::before, true, false);
  add_option(view, {"Largest pictures, not four &columns", {{"Z"}}}, &ViewOptions::largest, true,
             false);
  add_option(view, {"D&etails", {{"Ctrl+D"}}}, &ViewOptions::details, true, false);
  Docks& docks = parts_.docks;
  add_check(
      view, {"&Plots", {{"P"}}}, [&docks] { return docks.plots_wanted(); },
      [&docks](bool on) { docks.want_plots(on); });
  view.addSeparator();
  add_zoom(view);
  view.addSeparator();

  QMenu& looks = *view.addMenu("&Appearance");
  for (const auto& [text, look] :
       {std::pair("&System", Appearance::system), std::pair("&Light", Appearance::light),
        std::pair("&Dark", Appearance::dark)}) {
    const Appearance chosen = look;
    add_check(
        looks, {text}, [this, chosen] { return parts_.appearance == chosen; },
        [this, chosen](bool) { apply_appearance(parts_.appearance = chosen); });
  }
}

void Commands::add_overlays(QMenu& view) {
  const Test has_keypoints = [this] { return !session_.scene().keypoints.empty(); };
  const auto flag = [&](const Command& command, bool Overlays::* member) {
    add_option(view, command, overlay(member), true, false);
  };
  flag({"&Grid", {{"G"}}, "grid", has_pair_}, &Overlays::grid);
  flag({"Target’s &outline", {{"O"}}}, &Overlays::outline);
  flag({"&Mask", {{"M"}}}, &Overlays::mask);
  flag({"&Keypoints", {{"K"}}, {}, has_keypoints}, &Overlays::keypoints);
  flag({"Arro&ws", {{"V"}}, {}, has_pair_}, &Overlays::arrows);
  flag({"Growth", {{"Shift+D"}}, {}, has_pair_}, &Overlays::growth);
  flag({"&Displacement", {{"D"}}, {}, has_pair_}, &Overlays::displacement);
  flag({"Match the &light", {{"I"}}, {}, has_pair_}, &Overlays::match_light);

  QMenu& density = *view.addMenu("Grid dens&ity");
  for (const int cells : {6, 12, 24, kMostGridCells}) {
    add_option(density, {QString("%1 cells").arg(cells)}, overlay(&Overlays::grid_cells), cells,
               cells);
  }

  QMenu& range = *view.addMenu("&Heatmap range");
  add_check(
      range, {"&Lock the heatmap’s range", {{"H"}}, {}, has_pair_},
      [this] { return view_.options().overlays.heatmap_range.has_value(); },
      [this](bool on) {
        const Comparison* shown = session_.scene().comparison.get();
        view_.change([&](ViewOptions& options) {
          options.overlays.heatmap_range =
              on && shown ? std::optional(heatmap_range(*shown)) : std::nullopt;
        });
      });
  range.addSeparator();
  for (const double top : {0.001, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0}) {
    add_option(range, {QString("0 to %1").arg(top)}, overlay(&Overlays::heatmap_range),
               std::optional(top), std::optional<double>());
  }
}

void Commands::add_findings(QMenu& view) {
  add_option(view, {"Mark the findings", {{"J"}}, {}, has_pair_}, overlay(&Overlays::findings),
             true, false);
  const Test has_findings = [this] {
    return has_result_() && !session_.scene().comparison->findings.empty();
  };
  // The whole object lies between the last finding and the first.
  const auto step = [this](bool forwards) {
    const size_t count = session_.scene().comparison->findings.size();
    const size_t next = (view_.finding().value_or(count) + (forwards ? 1 : count)) % (count + 1);
    next == count ? view_.fit() : view_.show_finding(next, session_.scene());
  };
  add(view, {"Ne&xt finding", {{"."}}, {}, has_findings}, [step] { step(true); });
  add(view, {"P&revious finding", {QKeySequence(Qt::Key_Comma)}, {}, has_findings},
      [step] { step(false); });
}

void Commands::add_zoom(QMenu& view) {
  constexpr double kZoomStep = 1.5;
  constexpr double kPanStep = 40;
  QMenu& enlarge = *view.addMenu("&Enlarge");
  int number = 0;
  for (const Panel panel :
       {Panel::source, Panel::align, Panel::deform, Panel::subtract, Panel::target}) {
    add_option(enlarge,
               {"Enlarge " + panel_title(panel), {{QString::number(++number)}}, {}, has_pair_},
               &ViewOptions::enlarged, std::optional(panel), std::optional<Panel>());
  }
  add(view, {"&Back", {{"Esc"}}}, [this] { step_back(); });

  const auto picture = [this]() -> PanelView& { return parts_.pages.columns().leading_picture(); };
  const auto zoom_by = [picture](double factor) {
    return [picture, factor] { picture().zoom_by(factor, QRectF(picture().rect()).center()); };
  };
  add(view, {"&Fit", {{"F"}, {"Ctrl+0"}}, {}, has_pair_}, [this] { view_.fit(); });
  add_option(view, {"&Whole photographs", {{"W"}}, "whole", has_pair_}, &ViewOptions::whole, true,
             false)
      ->setIconText("Whole");
  add(view, {"&100%", {{"Ctrl+1"}}, {}, has_pair_}, [picture] { picture().zoom_to_pixels(); });
  add(view, {"&Zoom in", {{"+"}, {"="}}, {}, has_pair_}, zoom_by(kZoomStep));
  add(view, {"Zoom out", {{"-"}}, {}, has_pair_}, zoom_by(1 / kZoomStep));
  QMenu& pan = *view.addMenu("Pa&n");
  for (const auto& [way, shift] :
       {std::pair("Left", QPointF(1, 0)), std::pair("Right", QPointF(-1, 0)),
        std::pair("Up", QPointF(0, 1)), std::pair("Down", QPointF(0, -1))}) {
    add(pan, {"Pan " + QString(way).toLower(), {{QString("Alt+") + way}}, {}, has_pair_},
        [picture, step = kPanStep * shift] { picture().pan_by(step); });
  }
}

// One thing at a time, the innermost first.
void Commands::step_back() {
  const QWidget* focused = parts_.window.focusWidget();
  parts_.pages.setFocus();
  if (focused && focused->testAttribute(Qt::WA_InputMethodEnabled)) return;
  if (parts_.corrector.cancel_pending() || parts_.inspection.leave_if_empty()) return;
  const ViewOptions before = view_.options();
  if (before.tool == Tool::none && view_.finding()) return view_.fit();
  view_.change([](ViewOptions& options) {
    if (options.tool != Tool::none) {
      options.tool = Tool::none;
    } else if (options.enlarged) {
      options.enlarged.reset();
    } else {
      options.morph = 0;
    }
  });
  if (view_.options() == before) parts_.pages.return_to_page();
}

void Commands::add_tool_bar() {
  auto* bar = new FlatToolBar("Tools");
  menus_->setNativeMenuBar(false);
  menus_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
  menus_->setStyleSheet("QMenuBar { border: none; }");
  auto* line = new QHBoxLayout(header_.get());
  line->setContentsMargins(2, 0, 2, 0);
  line->addWidget(menus_, 0, Qt::AlignVCenter);
  line->addSpacing(10);
  line->addWidget(bar, 1);
  bar->setContentsMargins({});
  bar->setObjectName("tools");
  bar->setMovable(false);
  bar->setIconSize({18, 18});
  bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  const auto add_group = [&](const QStringList& icons) {
    for (const QString& icon : icons) bar->addAction(by_icon_.value(icon));
  };
  add_group({"open"});
  const qsizetype always = bar->actions().size();
  add_group({"swap", "export"});
  bar->addSeparator();
  const QStringList tools{"box", "brush", "eraser", "landmarks"};
  const QStringList short_names{"Select", "Brush", "Erase", "Landmarks"};
  for (int i = 0; i < tools.size(); ++i) by_icon_[tools[i]]->setIconText(short_names[i]);
  add_group(tools);
  bar->addSeparator();
  add_group({"whole", "grid", "split"});
  // The other pages have no use for these. Their actions stay in the menus.
  const QList<QAction*> of_pair = bar->actions().mid(always);

  auto* gap = new QWidget;
  gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
  QAction* after = bar->addWidget(gap);
  refreshers_.emplace_back([this, bar, of_pair, after] {
    const bool wanted = parts_.pages.comparing();
    if (wanted == bar->actions().contains(of_pair.front())) return;
    for (QAction* action : of_pair) {
      wanted ? bar->insertAction(after, action) : bar->removeAction(action);
    }
    bar->fit_words();
  });
  auto* method = new QToolButton;
  method->setObjectName("method");
  method->setAccessibleName("Engine, quality, pose and convention");
  method->setToolTip(method->accessibleName());
  method->setMenu(engine_menu_);
  method->setPopupMode(QToolButton::InstantPopup);
  bar->addWidget(method);
  refreshers_.emplace_back([this, method] {
    // It names what is not the usual; the status bar has the rest.
    const Method& now = session_.request().pair.method;
    const QString quality = now.quality_given() == Quality::best ? "Best" : "Fast";
    QStringList words{now.offers_best() ? quality : now.engine};
    if (now.pose != PoseModel::affine) words << pose_name(now.pose);
    if (now.assumptions != Assumptions()) words << now.assumptions.text();
    if (view_.options().convention != Convention::object) words << "paper";
    method->setText(words.join(" · ") + "  ");
  });
  // Every action is in a menu too, so the keyboard need not pass through each button.
  refreshers_.emplace_back([bar] {
    for (QWidget* button : bar->findChildren<QToolButton*>()) button->setFocusPolicy(Qt::NoFocus);
  });
}

}  // namespace ads
