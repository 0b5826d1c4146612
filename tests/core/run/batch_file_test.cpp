#include "core/run/batch_file.h"

#include <QFileInfo>
#include <QTemporaryDir>

#include "core/base/files.h"
#include "tests/support/fixtures.h"
#include "tests/support/size_limit.h"
#include "tests/support/suite.h"

namespace ads::test {

class BatchFileTest : public QObject {
  Q_OBJECT

  std::optional<QTemporaryDir> folder_;
  PairList list_;
  QString out_;

  // Returns the rows that had to be computed.
  std::vector<size_t> run(Convention convention = Convention::object, size_t failing = 99) {
    BatchFile file(out_, list_, {0, 3}, {"scripted"}, convention);
    std::vector<size_t> to_do = list_.all_rows();
    std::erase_if(to_do, [&](size_t row) { return file.has(row); });
    for (const size_t row : to_do) {
      const PairResult good{.ok = true, .message = "One, \"two\"\nthree", .confidence = 0.5};
      file.append(row, of_row(row, row == failing ? failed_result("Broken") : good));
    }
    file.finish();
    return to_do;
  }

  PairResult of_row(size_t row, PairResult result) const {
    result.inputs = checksum_of_files(files_of(pair_of(list_, row).images));
    return result;
  }

 private slots:
  void init() {
    folder_.emplace();
    out_ = folder_->filePath("out.csv");
    list_ = {.origin = {}, .root = folder_->path(), .rows = {{"=a", "b"}, {"b", "c"}, {"c", "d"}}};
    for (const char* name : {"=a", "b", "c", "d"}) write_file(folder_->filePath(name), name);
  }

  void the_columns_are_the_documented_ones() {
    run();
    QVERIFY(read_file(out_).startsWith(
        "row,source,target,status,message,reliable,confidence,mirrored,s,sx,sy,shear,theta,t,tx,ty,"
        "d,a,mse,class,engine,mask,convention,corrected,fingerprint,turn,d_full,a_light,a_surface,"
        "worst,target_mask,"
        "selector,pose,finding,quality,inputs,d_view,d_shape,same_object,summary,"
        "turn_pm,s_pm,d_pm,a_pm,object,no_mirror\n1,'=a,b,ok,"));
  }

  void a_lists_other_columns_follow_as_text() {
    const auto open = [&](const QByteArray& dose) {
      write_file(folder_->filePath("list.csv"),
                 "ID;source;target;Größe, mm;d;=note\n007;=a;b;" + dose +
                     ";1;\"=1+1\nsaid \"\"Al\"\"\"\n008;b;c\n1E5;c;d;-3+A1;;@me\n");
      list_ = open_pair_list(folder_->filePath("list.csv"));
    };
    open("-1,50");
    run();
    for (const char* end :
         {",no_mirror,ID,\"Größe, mm\",list_d,'=note\n", ",008,,,\n",
          ",007,\"-1,50\",1,\"'=1+1\nsaid \"\"Al\"\"\"\n", ",1E5,'-3+A1,,'@me\n"}) {
      ADS_CONTAINS(read_file(out_), end);
    }
    QVERIFY(run().empty());
    open("2");
    QCOMPARE(run(), std::vector<size_t>{0});
  }

  void a_run_cut_at_any_byte_ends_as_a_whole_one() {
    run();
    const QByteArray whole = read_file(out_);
    for (qsizetype cut = whole.indexOf('\n') + 1; cut <= whole.size(); ++cut) {
      write_file(out_, whole.left(cut));
      const size_t finished = (whole.left(cut).count('\n') - 1) / 2;
      QCOMPARE(run().size(), 3 - finished);
      QCOMPARE(read_file(out_), whole);
    }
    QVERIFY(!QFile::exists(out_ + ".bak"));
  }

  void a_failed_row_is_tried_again_in_its_place() {
    run();
    const QByteArray whole = read_file(out_);
    QFile::remove(out_);
    run(Convention::object, 1);
    QCOMPARE(run(), std::vector<size_t>{1});
    QCOMPARE(read_file(out_), whole);
  }

  void other_inputs_or_settings_are_never_mixed_in() {
    run();
    const QByteArray before = read_file(out_);
    write_file(folder_->filePath("=a"), "xx");
    QCOMPARE(run(), std::vector<size_t>{0});
    QCOMPARE(read_file(out_ + ".bak"), before);
    QCOMPARE(run(Convention::paper).size(), 3U);
  }

  void a_version_1_file_has_todays_first_columns_and_is_never_lost() {
    const QByteArray stored = read_file(project_path("tests/reference/version-1/results.csv"));
    write_file(out_, stored);
    run();
    QCOMPARE(read_file(out_).split('\n')[0],
             stored.split('\n')[0] +
                 ",turn,d_full,a_light,a_surface,worst,target_mask,"
                 "selector,pose,finding,quality,inputs,d_view,d_shape,same_object,summary,"
                 "turn_pm,s_pm,d_pm,a_pm,object,no_mirror");
    QCOMPARE(read_file(out_ + ".bak"), stored);
  }

  void a_foreign_file_is_kept() {
    write_file(out_, "my notes\n");
    run();
    QCOMPARE(read_file(out_ + ".bak"), "my notes\n");
  }

  void two_runs_cannot_share_a_file() {
    const BatchFile first(out_, list_, {0, 3}, {"scripted"}, Convention::object);
    ADS_CONTAINS(failure_of([&] { run(); }), "another run");
  }

  void a_link_shares_the_lock_and_stays_a_link() {
    run();
    const QString link = folder_->filePath("link.csv");
    QVERIFY(QFile::link(out_, link));
    const BatchFile first(link, list_, {0, 3}, {"scripted"}, Convention::paper);
    ADS_CONTAINS(failure_of([&] { run(); }), "another run");
    QVERIFY(QFileInfo(link).isSymLink());
  }

  void a_lock_file_left_by_another_host_blocks_nothing() {
    write_file(out_ + ".lock", "");
    QCOMPARE(run().size(), 3U);
    QVERIFY(!QFile::exists(out_ + ".lock"));
  }

  void a_users_file_under_the_locks_name_is_kept() {
    write_file(out_ + ".lock", "mine");
    QCOMPARE(run().size(), 3U);
    QCOMPARE(read_file(out_ + ".lock"), "mine");
  }

  void rows_that_are_done_again_stay_in_the_file_meanwhile() {
    run(Convention::object, 1);
    const QByteArray whole = read_file(out_);
    BatchFile file(out_, list_, {0, 3}, {"scripted"}, Convention::object);
    QCOMPARE(read_file(out_), whole);
    file.append(0, of_row(0, {.ok = true, .confidence = 0.625}));
    file.append(1, of_row(1, failed_result("Broken")));
    QCOMPARE(read_file(out_), whole);
    file.finish();
    QCOMPARE(read_file(out_).count(",0.625,"), 1);
    QCOMPARE(read_file(out_).count(",ok,"), 2);
  }

  void a_size_limit_leaves_whole_rows() {
    run();
    const QByteArray whole = read_file(out_);
    QFile::remove(out_);
    ADS_CONTAINS(failure_within(whole.size() - 5, [&] { run(); }), "too large");
    QCOMPARE(read_file(out_), whole.left(whole.indexOf("\n3,") + 1));
    QCOMPARE(run(), std::vector<size_t>{2});
    // Nor is the file given up before its backup is whole.
    ADS_CONTAINS(failure_within(whole.size() - 5, [&] { run(Convention::paper); }), "too large");
    QCOMPARE(read_file(out_), whole);
  }

  void shards_cover_each_row_once() {
    size_t next = 0;
    for (int index = 1; index <= 7; ++index) {
      QCOMPARE(shard_of(900, index, 7).first, next);
      next = shard_of(900, index, 7).end;
    }
    QCOMPARE(next, 900U);
  }
};

ADS_SUITE(BatchFileTest);

}  // namespace ads::test

#include "batch_file_test.moc"
