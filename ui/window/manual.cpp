#include "ui/window/manual.h"

#include <QDesktopServices>
#include <QDialog>
#include <QDir>
#include <QHBoxLayout>
#include <QListWidget>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

#include "core/base/files.h"
#include "ui/widgets/label.h"

namespace ads {
namespace {

QString manual_page(const QString& name) {
  return QString::fromUtf8(read_file(":/docs/" + name));
}

// As links to a heading spell it.
QString anchor_of(const QString& heading) {
  static const QRegularExpression kPunctuation(R"([^\w -])");
  return heading.toLower().remove(kPunctuation).replace(' ', '-');
}

class ManualView : public QTextBrowser {
 public:
  ManualView() {
    setAccessibleName("Page");
    setOpenLinks(false);
    setFrameShape(NoFrame);
  }

  // The pictures are of the window, which the reader has beside it.
  void show_page(const QString& name) {
    static const QRegularExpression kPicture(R"(!\[[^\]]*\]\([^)]*\))");
    setMarkdown(manual_page(name).remove(kPicture));
    document()->setDocumentMargin(22);
    for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
      auto* table = qobject_cast<QTextTable*>(frame);
      if (!table) continue;
      QTextTableFormat format = table->format();
      format.setBorder(1);
      format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
      format.setBorderCollapse(true);
      format.setBorderBrush(theme_of(*this).rule);
      format.setCellPadding(5);
      format.setBottomMargin(10);
      table->setFormat(format);
    }
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
      QTextBlockFormat format = block.blockFormat();
      if (format.headingLevel() == 0) continue;
      format.setTopMargin(18);
      QTextCursor(block).setBlockFormat(format);
    }
  }

  void go_to(const QString& anchor) {
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
      if (block.blockFormat().headingLevel() == 0 || anchor_of(block.text()) != anchor) continue;
      moveCursor(QTextCursor::End);  // From below, so that the heading ends up at the top.
      return setTextCursor(QTextCursor(block));
    }
  }
};

}  // namespace

void show_manual(QWidget& parent) {
  auto* dialog = new QDialog(parent.window());
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle("Manual");
  auto* pages = new QListWidget;
  pages->setAccessibleName("Pages");
  pages->setFrameShape(QFrame::NoFrame);
  pages->setSpacing(2);
  auto* view = new ManualView;
  QStringList names{"window.md", "lists.md", "measures.md", "inspection.md", "collections.md"};
  names << QDir(":/docs").entryList(QDir::Files);
  names.removeDuplicates();
  for (const QString& name : names) pages->addItem(manual_page(name).section('\n', 0, 0).mid(2));
  pages->setFixedWidth(pages->sizeHintForColumn(0) + 30);

  QObject::connect(pages, &QListWidget::currentRowChanged, view,
                   [=](int row) { view->show_page(names.at(row)); });
  QObject::connect(view, &QTextBrowser::anchorClicked, pages, [=](const QUrl& link) {
    if (!link.isRelative()) return static_cast<void>(QDesktopServices::openUrl(link));
    if (names.contains(link.path()))
      pages->setCurrentRow(static_cast<int>(names.indexOf(link.path())));
    view->go_to(link.fragment());
  });
  auto* layout = new QHBoxLayout(dialog);
  layout->setContentsMargins({});
  layout->addWidget(pages);
  layout->addWidget(view, 1);
  pages->setCurrentRow(0);
  dialog->resize(QSize(1040, 700).boundedTo(parent.window()->size()));
  dialog->show();
}

}  // namespace ads
