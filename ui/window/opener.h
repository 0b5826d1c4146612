#pragma once

#include <QMimeData>

#include "ui/run/run.h"
#include "ui/window/tab_actions.h"

namespace ads {

// Opens whatever the user hands over: images, a list, a folder or a saved comparison. One
// image changes this tab's pair, and all else gets a tab of its own.
class Opener : public QObject {
  Q_OBJECT

 public:
  Opener(Session& session, Run& run, ViewState& view, Notices& notices, QWidget& window,
         TabChooser choose_tab);

  // Is offered the files of a drop or a paste first, and says whether it took them.
  std::function<bool(const QStringList&)> takes_dropped;

  // One image goes to `side`; without one, to the source if that is empty, else to the target.
  void open_paths(const QStringList& paths, std::optional<Side> side = {});
  void open_content(const QMimeData* content, std::optional<Side> side = {});
  void open_pair(const BySide<ImageSpec>& images);
  void open_sample();
  void open_list(const QString& path, const QString& root = {}, std::optional<int> mask_label = {},
                 const QString& split = {});
  void open_folders(const QString& sources, const QString& targets);

  void open_specimens(const QString& folder);
  void start_inspection();

  // These ask.
  void choose_files();
  void choose_image(Side side);
  void choose_mask(Side side);
  void choose_folder();
  void choose_two_folders();
  void find_similar();

 signals:
  void inspection_wanted();
  void specimens_wanted(const QString& folder);  // One that is no published set.
  void list_opened();                            // And its images are there.

 private:
  Opener& tab_for(const PairList& list) const;
  bool show_list(PairList list);
  void place(const ImageSpec& image, std::optional<Side> side);
  void ask_for_root(const QString& path, const QString& split);
  void open_document(const QString& path, const Document& document, bool relocated);
  void report_input(const QString& path, const Document& document, Side side, InputState state);
  void show_document(const QString& path, const Document& document, bool unsaved);
  void remember_pair() const;

  Session& session_;
  Run& run_;
  ViewState& view_;
  Notices& notices_;
  QWidget& window_;
  TabChooser choose_tab_;
};

// Whether a path names a list of pairs, as opposed to an image or a saved comparison.
bool is_list_path(const QString& path);

}  // namespace ads
