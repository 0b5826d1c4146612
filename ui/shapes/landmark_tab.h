#pragma once

#include <QBoxLayout>
#include <QPushButton>

#include "ui/shapes/landmark_view.h"
#include "ui/shapes/landmark_work.h"
#include "ui/widgets/label.h"

namespace ads {

// The landmarks on the specimen in hand, beside the mean, which shows where each belongs. New ones
// are placed here, and doubtful ones put right.
class LandmarkTab : public QWidget {
 public:
  LandmarkTab(Collection& collection, LandmarkWork& work, Notices& notices);

  void choose_file();
  void choose_folder();
  void load_file(const QString& path);
  void start_placing();
  // The next click says which object is measured in all.
  void start_choosing();
  // Asks, if some have been placed and not yet carried.
  bool may_drop_draft();
  // To the next doubtful landmark or the one before, going round.
  void step(bool forwards);
  void go_to_next_example();

 protected:
  bool event(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  void lay_out();
  QPushButton* add_button(QBoxLayout& row, const QString& text, const std::function<void()>& act);
  const Specimen& specimen() const { return collection_.shapes().specimens[collection_.current()]; }
  std::function<void()> action_of(const QKeyEvent& key);
  bool agrees_to_replace();
  void follow_collection();
  std::optional<size_t> drafted_specimen() const;
  void resume_draft();
  void load_picture();
  void go_to(Spot spot);
  void frame_views();
  void refresh();
  void show_words();

  void click(Point at);
  void move(size_t index, Point to);
  void remove();
  void confirm();
  void end_placing(bool carry);

  Collection& collection_;
  LandmarkWork& work_;
  Notices& notices_;
  std::optional<std::vector<Point>> draft_;  // While new landmarks are being placed.
  Specimen drafted_on_;  // Only its name and checksum. The draft outlives an update of the folder.
  std::optional<size_t> selected_;
  std::optional<size_t> loaded_;  // The specimen whose picture is there, or coming.
  bool close_up_ = false;
  bool choosing_ = false;

  LandmarkView* view_ = new LandmarkView("Landmarks");
  LandmarkView* on_mean_ = new LandmarkView("Landmarks on the mean");
  QWidget* side_ = new QWidget;
  Label* status_ = new Label;
  Label* about_ = new Label;
  Label* checks_ = new Label(&Theme::muted);
  Label* hint_ = new Label(&Theme::muted);
  QString own_tps_;  // The folder's, if it has just one.
  QPushButton* use_own_ = nullptr;
  QPushButton* confirm_all_ = nullptr;
  QList<QWidget*> to_begin_;
  QList<QWidget*> to_place_;
  QList<QWidget*> to_review_;
  QList<QWidget*> of_selected_;
  LatestJob reader_;
};

}  // namespace ads
