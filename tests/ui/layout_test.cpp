#include "tests/ui/marked.h"
#include "tests/ui/table_gestures.h"
#include "ui/plots/shape_space_plot.h"

namespace ads::test {

// The four columns, beside a list whose rows differ in all that could move them.
class LayoutTest : public QObject {
  Q_OBJECT

  static constexpr int kRows = 8;

  static void open_varied_list(Rig& rig) {
    rig.tamper = [](Estimate& estimate, auto&) {
      if (std::abs(estimate.source_from_target->affine.linear(0, 1)) > 0.99)
        estimate.confidence = 0.1;
    };
    QString text = "source,target\n";
    for (const int degrees : {10, 90, 45, 0, 80, 170, 5})
      text += rig.file(0) + ',' + rig.file(degrees) + '\n';
    text += rig.file(0) + ',' +
            marked_file(rig, 0, "spots.png",
                        {{{100, 104, 9, 9}, Qt::blue}, {{136, 86, 6, 6}, Qt::black}});
    rig.drop({rig.write("list.csv", text.toUtf8())});
    QVERIFY(rig.settles());
    table(rig).go_to(2);
    QVERIFY(rig.settles());
    rig.session().set_notes("A note, which brings its own pane");
    table(rig).go_to(0);
  }

  static QList<QRect> places(const Rig& rig) {
    QList<QRect> all;
    for (const Panel panel : FigureOptions().panels)
      all << QRect(rig.panel(panel).mapTo(&rig.window, QPoint()), rig.panel(panel).size());
    return all;
  }

  // Labels that shorten themselves, or leave out what does not fit, have no wish for room.
  static QStringList clipped_texts(const QWidget& window) {
    QStringList clipped;
    for (const QWidget* widget : window.findChildren<QWidget*>()) {
      const auto* label = qobject_cast<const QLabel*>(widget);
      const auto* button = qobject_cast<const QAbstractButton*>(widget);
      const QString text = label ? label->text() : button ? button->text() : QString();
      if (text.trimmed().isEmpty() || !widget->isVisible()) continue;
      const bool wraps = label && label->wordWrap();
      if (!wraps && widget->sizePolicy().horizontalPolicy() == QSizePolicy::Ignored) continue;
      const QRect seen = QRect(widget->mapTo(&window, QPoint()), widget->size()) & window.rect();
      if (wraps ? label->heightForWidth(seen.width()) > seen.height()
                : widget->sizeHint().width() > seen.width() ||
                      widget->fontMetrics().height() > seen.height())
        clipped << text;
    }
    return clipped;
  }

 private slots:
  void the_columns_hold_still_and_nothing_is_clipped_data() {
    QTest::addColumn<QSize>("size");
    QTest::addColumn<QString>("rows");
    QTest::addColumn<int>("least_width");
    for (const char* rows : {"Strip", "Table", "Gallery"})
      QTest::addRow("%s at 1366", rows) << QSize(1366, 768) << rows << 250;
    QTest::addRow("Table at 1920") << QSize(1920, 1080) << "Table" << 440;
    QTest::addRow("Strip at half of 1920") << QSize(960, 540) << "Strip" << 220;
  }

  void the_columns_hold_still_and_nothing_is_clipped() {
    QFETCH(const QSize, size);
    QFETCH(const QString, rows);
    QFETCH(const int, least_width);
    Rig rig;
    rig.window.resize(size);
    open_varied_list(rig);
    QVERIFY(rig.settles() && Rig::click(rig.window, rows) && rig.settles());
    QCOMPARE(rig.window.size(), size);
    const QList<QRect> first = places(rig);
    for (int column = 1; column < 4; ++column) {
      QCOMPARE(first[column].top(), first[0].top());
      QVERIFY(first[column].left() > first[column - 1].right());
      QVERIFY(first[column].width() >= least_width);
    }
    for (int row = 1; row < kRows; ++row) {
      rig.press("Down");
      QCOMPARE(places(rig), first);
      QVERIFY(rig.settles() && rig.session().request().row == row);
      QCOMPARE(places(rig), first);
      QCOMPARE(clipped_texts(rig.window), QStringList());
    }
  }

  void a_list_opens_again_as_it_was_laid_out() {
    Rig rig;
    rig.window.resize(1366, 768);
    open_varied_list(rig);
    QVERIFY(rig.settles() && Rig::click(rig.window, "Gallery") && rig.settles());
    const QList<QRect> before = places(rig);
    rig.press("Ctrl+W");
    rig.drop({rig.folder.filePath("list.csv")});
    QVERIFY(rig.settles());
    QCOMPARE(places(rig), before);
  }

  void a_shape_space_has_one_scale_on_both_axes_at_any_size() {
    ShapeCollection shapes;
    shapes.components.resize(2);
    Plot plot = shape_space_plot(shapes, theme_on(Qt::white), 0, 1);
    plot.series = {{Series::Kind::points, {}, Qt::black, {-0.4, 0.4}, {-0.01, 0.02}}};
    Chart chart;
    chart.show();
    chart.show_plot(plot, theme_on(Qt::white));
    for (const QSize size : {QSize(700, 300), QSize(300, 600)}) {
      chart.resize(size);
      chart.grab();
      const QPoint step = chart.position_of({0, 0.3, 0.3}) - chart.position_of({0, 0, 0});
      QVERIFY(step.x() > 40 && std::abs(step.x() + step.y()) <= 1);
    }
  }

  void each_steps_numbers_and_findings_stand_under_its_picture() {
    Rig rig;
    QVERIFY(rig.show_pair(10));
    for (const auto& [name, panel] : {std::pair("turn", Panel::align),
                                      {"shift t", Panel::align},
                                      {"shape d", Panel::deform},
                                      {"no findings under Deform", Panel::deform},
                                      {"appearance a", Panel::subtract},
                                      {"no findings under Subtract", Panel::subtract}}) {
      const PanelView& picture = rig.panel(panel);
      const QPoint at =
          picture.mapFromGlobal(Rig::named<QLabel>(rig.tab(), name).mapToGlobal(QPoint()));
      QVERIFY2(at.x() >= 0 && at.x() < picture.width() && at.y() >= picture.height(), name);
    }
  }
};

ADS_SUITE(LayoutTest);

}  // namespace ads::test

#include "layout_test.moc"
