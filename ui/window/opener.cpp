#include "ui/window/opener.h"

#include <QDir>
#include <QTimer>

#include "core/formats/folder_pairs.h"
#include "core/formats/published_set.h"
#include "core/image/image_file.h"
#include "ui/run/find_dialog.h"
#include "ui/run/search_run.h"
#include "ui/widgets/drop_area.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/window/settings.h"

namespace ads {

bool is_list_path(const QString& path) {
  const QFileInfo info(path);
  return info.isDir() || QStringList{"csv", "tsv", "txt", "tps"}.contains(info.suffix().toLower());
}

Opener::Opener(Session& session, Run& run, ViewState& view, Notices& notices, QWidget& window,
               TabChooser choose_tab)
    : session_(session),
      run_(run),
      view_(view),
      notices_(notices),
      window_(window),
      choose_tab_(std::move(choose_tab)) {
  connect(&session, &Session::opened, this, &Opener::remember_pair);
}

void Opener::remember_pair() const {
  const PairRequest& shown = session_.request();
  const auto& [source, target] = shown.pair.images;
  if (shown.row) return;
  if (!shown.document_path.isEmpty()) {
    add_recent_entry({shown.document_path});
  } else if (source.on_disk() && target.on_disk()) {
    add_recent_entry({source.path, target.path});
  }
}

void Opener::open_paths(const QStringList& paths, std::optional<Side> side) {
  if (paths.isEmpty()) return;
  if (paths.size() > 2) {
    emit notices_.problem({QString("That is %1 files. Open one or two images, a folder, a list of "
                                   "pairs or a saved comparison.")
                               .arg(paths.size())});
  } else if (paths.size() == 2 && QFileInfo(paths[0]).isDir()) {
    open_folders(paths[0], paths[1]);
  } else if (paths.size() == 2) {
    open_pair({{paths[0]}, {paths[1]}});
  } else if (is_list_path(paths[0])) {
    open_list(paths[0]);
  } else if (is_document_path(paths[0])) {
    notices_.attempt([&] { open_document(paths[0], read_document(paths[0]), false); });
  } else {
    place({paths[0]}, side);
  }
}

void Opener::open_content(const QMimeData* content, std::optional<Side> side) {
  QStringList paths;
  QImage picture;
  bool is_link = false;
  if (content) {
    paths = local_paths(*content);
    if (paths.isEmpty()) picture = qvariant_cast<QImage>(content->imageData());
    const QString text = content->text().trimmed();
    if (paths.isEmpty() && picture.isNull() && QDir::isAbsolutePath(text)) paths << text;
    is_link = content->hasUrls() || text.startsWith("http://") || text.startsWith("https://");
  }
  // Later, so that a question to the user does not hold up the program that the drop came from.
  QTimer::singleShot(0, this, [this, paths, picture, is_link, side] {
    if (!paths.isEmpty() && takes_dropped && takes_dropped(paths)) return;
    if (!paths.isEmpty()) return open_paths(paths, side);
    if (!picture.isNull()) return place({"pasted image", picture}, side);
    emit notices_.problem(
        {is_link ? "That is a link, and holds no image. In the browser, save the image or choose "
                   "Copy Image, and then drop or paste that."
                 : "That holds no image and no file on this computer. Copy the image itself, or "
                   "save it first."});
  });
}

void Opener::open_pair(const BySide<ImageSpec>& images) {
  const auto holds = [&](const Opener& tab) {
    const PairRequest& shown = tab.session_.request();
    return !tab.run_.is_open() && shown.document_path.isEmpty() && shown.pair.images == images;
  };
  Opener& tab = choose_tab_(holds);
  if (holds(tab)) return tab.session_.reload();
  tab.session_.open({{images}});
}

// Only one tab can write to a review.
Opener& Opener::tab_for(const PairList& list) const {
  return choose_tab_([&](const Opener& tab) {
    return tab.run_.is_open() && tab.run_.list().kind == list.kind &&
           review_beside(tab.run_.list()) == review_beside(list);
  });
}

// One that is read again goes on computing.
bool Opener::show_list(PairList list) {
  const bool computing = run_.computing_all();
  if (!run_.open(std::move(list))) return false;
  run_.compute_all(computing);
  return true;
}

void Opener::open_specimens(const QString& folder) {
  PairList list;
  list.kind = PairList::Kind::specimens;
  list.origin = folder;
  emit tab_for(list).specimens_wanted(folder);
}

void Opener::start_inspection() {
  emit choose_tab_([](const Opener&) { return false; }).inspection_wanted();
}

void Opener::open_sample() {
  const auto sample = [](const QString& name) {
    return ImageSpec{name, QImage(":/samples/" + name)};
  };
  open_pair({sample("teapot-source.png"), sample("teapot-target.png")});
}

void Opener::place(const ImageSpec& image, std::optional<Side> side) {
  const bool first = session_.latest_images().source.empty();
  session_.set_input(side.value_or(first ? Side::source : Side::target), image);
}

void Opener::choose_files() {
  const QString everything = "Images, lists and comparisons (" + image_name_filters().join(' ') +
                             " *.csv *.tsv *.txt *.tps *.TPS *.ads);;All files (*)";
  open_paths(ask_for_files(&window_, "Open images, a list or a comparison", everything));
}

void Opener::choose_image(Side side) {
  open_paths(ask_for_files(&window_, "Choose the " + side_name(side), image_filter()), side);
}

void Opener::choose_mask(Side side) {
  const QString path =
      ask_for_file(&window_, "Choose the " + side_name(side) + "’s mask", image_filter());
  if (!path.isEmpty()) session_.set_mask(path, side);
}

void Opener::choose_folder() {
  const QString folder =
      ask_for_folder(&window_, "Open a folder of specimens, or SPair-71k, PF-PASCAL or PF-WILLOW");
  if (!folder.isEmpty()) open_list(folder);
}

void Opener::choose_two_folders() {
  const QString sources = ask_for_folder(&window_, "The folder of sources, such as references");
  if (sources.isEmpty()) return;
  const QString targets = ask_for_folder(&window_, "The folder of targets, with the same names");
  if (!targets.isEmpty()) open_folders(sources, targets);
}

void Opener::open_folders(const QString& sources, const QString& targets) {
  notices_.attempt([&] {
    PairList list = pair_folders(sources, targets);
    Opener& tab = tab_for(list);
    if (!tab.show_list(std::move(list))) return;
    add_recent_entry({sources, targets});
    emit tab.list_opened();
  });
}

void Opener::open_list(const QString& path, const QString& root, std::optional<int> mask_label,
                       const QString& split) {
  notices_.attempt([&] {
    const bool plain_folder = QFileInfo(path).isDir() && root.isEmpty() && split.isEmpty();
    if (plain_folder && !holds_published_set(path)) return open_specimens(path);
    PairList list = open_reviewed_list(path, root, split);
    list.mask_label = mask_label;
    Opener& tab = tab_for(list);
    const auto open = [&] {
      if (!tab.show_list(std::move(list))) return;
      add_recent_entry({path});
      if (tab.run_.list().images_found()) return emit tab.list_opened();
      tab.ask_for_root(path, split);
    };
    tab.notices_.attempt(open);
  });
}

void Opener::ask_for_root(const QString& path, const QString& split) {
  // The list is read again, since a TPS file's points depend on its images' heights.
  const auto choose = [this, path, split, label = run_.list().mask_label] {
    const QString folder = ask_for_folder(&window_, "The folder that holds the list’s images");
    if (!folder.isEmpty()) open_list(path, folder, label, split);
  };
  const PairList& list = run_.list();
  emit notices_.problem({QString("The list’s images, such as “%1”, are not under “%2”.")
                             .arg(list.rows.at(0).source, QDir(list.root).absolutePath()),
                         {{"Choose their folder…", choose}}});
}

void Opener::find_similar() {
  const ImageSpec& source = session_.request().pair.images.source;
  std::optional<Search> search = ask_for_search(&window_, source.on_disk() ? source.path : "");
  if (!search) return;
  search->options.convention = view_.options().convention;
  Opener& tab = tab_for(search->list);
  start_search(tab.run_, search->list, search->options, tab.session_.method_for({}));
}

void Opener::open_document(const QString& path, const Document& document, bool relocated) {
  for (const Side side : kSides) {
    const InputState state = input_state(document, side);
    if (state != InputState::unchanged) return report_input(path, document, side, state);
  }
  show_document(path, document, relocated);
}

void Opener::report_input(const QString& path, const Document& document, Side side,
                          InputState state) {
  const auto locate = [this, path, document, side] {
    Document moved = document;
    const QString found = ask_for_file(&window_, "Locate the " + side_name(side), image_filter());
    if (found.isEmpty()) return;
    moved.pair.images[side].path = found;
    notices_.attempt([&] {
      // Images tend to move together.
      const Side other = ads::other(side);
      Document both = moved;
      both.pair.images[other].path =
          QFileInfo(found).dir().filePath(QFileInfo(moved.pair.images[other].path).fileName());
      const bool follows = input_state(moved, other) == InputState::missing &&
                           input_state(both, other) == InputState::unchanged;
      open_document(path, follows ? both : moved, true);
    });
  };
  const auto compare_anew = [this, path, document] {
    Document anew = document;
    for (const Side each : kSides) anew.pair.images[each].mask.prefer_file();
    show_document(path, anew, true);
  };
  Notice notice{input_complaint(path, document, side, state), {{"Locate…", locate}}};
  if (state == InputState::changed) {
    notice.choices.push_back({"Compare it as it is now", compare_anew});
  }
  emit notices_.problem(notice);
}

void Opener::show_document(const QString& path, const Document& document, bool unsaved) {
  const PairRequest request{.pair = document.pair,
                            .keeps_method = true,
                            .notes = document.notes,
                            .unsaved = unsaved,
                            .document_path = path,
                            .annotations = document.annotations,
                            .finding_edits = document.finding_edits};
  Opener& tab = choose_tab_([&](const Opener& other) {
    return !other.run_.is_open() &&
           QFileInfo(other.session_.request().document_path) == QFileInfo(path);
  });
  // The work in its tab is newer than the file.
  if ((tab.session_.has_pair() && tab.session_.modified()) || !tab.session_.open(request)) return;
  tab.view_.change([&](ViewOptions& options) {
    options.convention = document.convention;
    options.overlays = document.overlays;
  });
}

}  // namespace ads
