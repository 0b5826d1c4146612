#include "ui/jobs/priority.h"

#include "tests/ui/rig.h"
#include "ui/jobs/latest_job.h"

namespace ads::test {

class PriorityTest : public QObject {
  Q_OBJECT

  static int niceness() { return getpriority(PRIO_PROCESS, 0); }

 private slots:
  void a_job_runs_five_steps_below_the_window_however_often_it_gives_way() {
    constexpr int kNicest = 19;
    const int of_window = niceness();
    std::vector<int> of_job;
    LatestJob job;
    job.start(
        [&]() -> Reply {
          const int at_first = niceness();
          give_way_to_window();
          return [&, at_first, again = niceness()] { of_job = {at_first, again}; };
        },
        [](const QString& message) { QFAIL(qPrintable(message)); });
    QTRY_VERIFY(!job.busy());
    QCOMPARE(of_job, std::vector<int>(2, std::min(of_window + 5, kNicest)));
    give_way_to_window();
    QCOMPARE(niceness(), of_window);
  }
};

ADS_SUITE(PriorityTest);

}  // namespace ads::test

#include "priority_test.moc"
