#include <QApplication>
#include <QFileDialog>
#include <QSettings>

#include "core/base/files.h"
#include "tests/ui/rig.h"
#include "ui/widgets/setting_key.h"

namespace ads::test {

class SettingsTest : public QObject {
  Q_OBJECT

  static QString folder_offered(Rig& rig, const char* keys) {
    QString folder;
    rig.on_dialog("QFileDialog", [&](QDialog& dialog) {
      folder = qobject_cast<QFileDialog*>(&dialog)->directory().path();
      dialog.reject();
    });
    rig.press(keys);
    return folder;
  }

 private slots:
  void cleanup() { apply_appearance(Appearance::system); }

  void they_are_remembered_and_damaged_ones_ignored() {
    {
      Rig rig;
      QVERIFY(rig.show_pair(10));
      rig.window.resize(780, 640);
      for (const char* key : {"G", "M", "P", "Ctrl+Q"}) rig.press(key);
    }
    {
      Rig rig({}, false);
      const Overlays& overlays = rig.workspace().view.options().overlays;
      QVERIFY(!overlays.grid && overlays.mask);
      QCOMPARE(rig.window.size(), QSize(780, 640));
      rig.choose("0.png → 10.png");  // Its folder has gone.
      QTRY_VERIFY(rig.banner().contains("no such file"));
      QVERIFY(rig.show_pair(10));
      QVERIFY(!Rig::named<QWidget>(rig.tab(), "Error left").isVisible());
    }
    for (const QString& key : QSettings().allKeys()) QSettings().setValue(key, "{nonsense");
    Rig rig({}, false);
    QCOMPARE(rig.workspace().view.options().overlays, Overlays());
    QVERIFY(rig.show_pair(10));
  }

  void those_of_version_1_open_whole() {
    QSettings stored;
    stored.clear();
    stored.sync();
    make_folder(QFileInfo(stored.fileName()).path());
    write_file(stored.fileName(), read_file(project_path("tests/reference/version-1/ads.conf")));
    stored.sync();

    Rig rig({}, false);
    QCOMPARE(rig.window.size(), QSize(760, 620));
    const Overlays& overlays = rig.workspace().view.options().overlays;
    QVERIFY(!overlays.grid && overlays.mask);
    QVERIFY(QApplication::palette().window().color().lightness() < 80);
    QCOMPARE(recent_entries(), QList<QStringList>({{"/lists/pairs.csv"},
                                                   {"/photos/Käfer, blau.png", "/photos/b.jpg"}}));
    QCOMPARE(folder_offered(rig, "Ctrl+O"), "/usr/share");
    QVERIFY(rig.show_pair(10));
    QVERIFY(!Rig::named<QWidget>(rig.tab(), "Error left").isVisible());
  }

  void saving_starts_at_home_where_the_last_folder_is_read_only() {
    Rig rig;
    QVERIFY(rig.show_pair(10));
    QSettings().setValue(setting_key("last_folder"), rig.folder.path());
    QCOMPARE(folder_offered(rig, "Ctrl+S"), rig.folder.path());
    QSettings().setValue(setting_key("last_folder"), "/proc/sys");  // Even for root.
    QCOMPARE(folder_offered(rig, "Ctrl+S"), QDir::homePath());
  }
};

ADS_SUITE(SettingsTest);

}  // namespace ads::test

#include "settings_test.moc"
