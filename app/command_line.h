#pragma once

#include <memory>

#include <QCommandLineParser>

#include "core/geometry/pose.h"
#include "core/models/model_store.h"
#include "core/nn/runtime.h"
#include "core/pipeline/pair_spec.h"

namespace ads {

// Ends a command whose --help has been printed.
struct HelpShown : std::exception {};

QStringList object_option_names();

// A command's arguments. Every mistake throws an Error that says what is allowed.
class CommandLine {
 public:
  // `usage` is what follows "ads", such as "compare SOURCE TARGET".
  CommandLine(QString usage, QString purpose);

  // An option with a value, or without `value_name` a flag.
  void add(const QString& name, const QString& value_name, const QString& help);
  void add_mask_label_option();
  void add_figure_width_option();
  void add_object_options();   // That, and each side's mask, box and point
  void add_runtime_options();  // --models, --threads, --device, --precision
  void add_findings_option();
  void add_engine_options();  // Those, and all that make a Method, and --convention

  // Returns the positional arguments, of which there must be from `least` to `most`.
  QStringList parse(const QStringList& arguments, int least, int most);

  bool has(const QString& name) const { return parser_.isSet(name); }
  QString text(const QString& name) const { return parser_.value(name); }
  QStringList all(const QString& name) const { return parser_.values(name); }
  int integer(const QString& name, int fallback, int least, int most) const;
  // The option's index in `choices`; 0 where it is absent.
  int choice(const QString& name, const QStringList& choices) const;

  QString engine_name() const {
    return has("engine") ? engine_names()[choice("engine", engine_names())] : assumed_engine_;
  }
  White white() const;
  Method method() const;
  // The two images with what the object options say of them, and the method.
  PairSpec pair(const QString& source, const QString& target) const;
  Convention convention() const;
  // In pixels at a figure's usual resolution. A mistake unless one of `outputs`, the options that
  // write figures, is given too.
  int figure_width(const QStringList& outputs) const;
  // A mistake unless there is a mask to which it can apply.
  std::optional<int> mask_label(bool has_mask) const;
  ModelStore store() const { return ModelStore(text("models")); }
  Runtime runtime() const;

  // The engine to use where --engine is not given.
  void assume_engine(const QString& name) { assumed_engine_ = name; }

  Error mistake(const QString& what) const;

 private:
  QString usage_;
  QString purpose_;
  QString assumed_engine_ = engine_names().front();
  QCommandLineParser parser_;
  QList<QCommandLineOption> options_;
};

// These show a download's progress on the console.
QString fetch_on_console(const ModelStore& store, const HubModel& model);
std::unique_ptr<Engine> engine_on_console(const CommandLine& line,
                                          const QStringList& settings = {});

}  // namespace ads
