#pragma once

#include "ui/widgets/tab_strip.h"
#include "ui/window/workbench.h"

namespace ads {

// A tab for each pair, list, collection or inspection. They share the engines and the settings.
class MainWindow : public QWidget {
 public:
  explicit MainWindow(EngineFactory factory, const Method& method = {}, ResultStore store = {});
  ~MainWindow() override;

  Workbench& current() const;

 protected:
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  struct Tab {
    Tab(MainWindow& window, const Method& method);

    Workspace workspace;
    Workbench bench;
  };

  void lay_out();
  Opener& place(const std::function<bool(const Opener&)>& holds);
  void add_tab(const Method& method);
  void add_tab_like_current();
  void close_tab(int index);
  void show_tab(int index);
  void show_titles();

  Pipeline pipeline_;
  EngineThread engines_;
  Settings settings_ = load_settings();
  QStackedWidget* headers_ = new QStackedWidget;
  TabStrip* bar_ = new TabStrip;
  QStackedWidget* benches_ = new QStackedWidget;
  std::vector<std::unique_ptr<Tab>> tabs_;  // In the bar's order.
};

}  // namespace ads
