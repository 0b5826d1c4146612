#include "app/command_line.h"

#include "app/console.h"
#include "core/figure/figure_width.h"
#include "core/image/labels.h"
#include "core/pipeline/make_engine.h"

namespace ads {
namespace {

// Announces each download when it starts, which a cached model never does.
DownloadProgress console_progress() {
  return [bar = std::shared_ptr<ProgressBar>(), size = qint64{0}](qint64 received,
                                                                  qint64 total) mutable {
    if (std::exchange(size, total) != total) {
      bar.reset();
      tell(QString("Downloading a model of %1, once only.").arg(megabytes(total)));
      bar = std::make_shared<ProgressBar>("Downloading", total);
    }
    bar->show(received);
  };
}

}  // namespace

CommandLine::CommandLine(QString usage, QString purpose)
    : usage_(std::move(usage)), purpose_(std::move(purpose)) {
  parser_.addOption({{"h", "help"}, ""});
}

void CommandLine::add(const QString& name, const QString& value_name, const QString& help) {
  options_.append({name, help, value_name});
  parser_.addOption(options_.back());
}

void CommandLine::add_mask_label_option() {
  add("mask-label", "N", "Take only this label of the mask: a number, or a colour as #rrggbb");
}

QStringList object_option_names() {
  return {"source-mask", "source-box", "source-point", "target-mask", "target-box", "target-point"};
}

void CommandLine::add_object_options() {
  for (const Side side : kSides) {
    const QString name = side_name(side);
    add(name + "-mask", "FILE", "Take the " + name + "'s object from this mask");
    add(name + "-box", "X,Y,W,H", "Or take the object within this box of pixels");
    add(name + "-point", "X,Y", "Or that at this pixel; more points add parts");
  }
  add_mask_label_option();
}

void CommandLine::add_figure_width_option() {
  add("figure-width", "85mm", "Lay figures out for this width, in mm, cm, in, pt or px");
}

void CommandLine::add_findings_option() {
  add("findings", "N",
      QString("List at most this many findings (default: %1)").arg(kListedFindings));
}

void CommandLine::add_runtime_options() {
  add("models", "DIR", "Keep models in this folder, not in the cache");
  add("threads", "N", "Use this many cores (default: all)");
  add("device", "cpu|cuda", "Run the network there (default: cuda where it runs)");
  add("precision", "fp32|bf16|int16", "Run it so (default: int16, or fp32 on CUDA)");
}

void CommandLine::add_engine_options() {
  add("engine", engine_names().join('|'), "Align with this (default: " + engine_names()[0] + ")");
  add("quality", "fast|best", "Let dino take longer for a finer alignment (default: fast)");
  add("pose", "affine|perspective",
      "Let Align remove this; perspective suits flat things (default: affine)");
  add("object", "auto|whole", "Find the object, or take the whole picture as it (default: auto)");
  add("no-mirror", "", "Mirror no pose");
  add("convention", "object|paper", "Measure in these frames (default: object)");
  add("white", "N", "Read this value as white, in files that do not state their range");
  add_runtime_options();
}

QStringList CommandLine::parse(const QStringList& arguments, int least, int most) {
  if (!parser_.parse(QStringList("ads") + arguments)) throw mistake(parser_.errorText());
  if (has("help")) {
    std::vector<QStringList> rows;
    for (const QCommandLineOption& option : options_) {
      rows.push_back({"  --" + option.names()[0] + ' ' + option.valueName(), option.description()});
    }
    print("Usage: ads " + usage_ + " [OPTIONS]\n" + purpose_ + "\n\n" + table(rows, 2));
    throw HelpShown();
  }
  for (const QCommandLineOption& option : options_) {
    if (parser_.isSet(option) && !option.valueName().isEmpty() && parser_.value(option).isEmpty()) {
      throw mistake("--" + option.names()[0] + " is empty.");
    }
  }
  QStringList positional = parser_.positionalArguments();
  if (positional.size() < least) throw mistake("An argument is missing.");
  if (positional.size() > most)
    throw mistake("“" + positional[most] + "” is one argument too many.");
  return positional;
}

int CommandLine::integer(const QString& name, int fallback, int least, int most) const {
  if (!has(name)) return fallback;
  bool numeric = false;
  const int value = text(name).toInt(&numeric);
  if (numeric && value >= least && value <= most) return value;
  throw mistake(QString("--%1 takes a whole number from %2 to %3, not “%4”.")
                    .arg(name, QString::number(least), QString::number(most), text(name)));
}

int CommandLine::choice(const QString& name, const QStringList& choices) const {
  const qsizetype index = has(name) ? choices.indexOf(text(name)) : 0;
  if (index >= 0) return static_cast<int>(index);
  throw mistake(QString("--%1 takes %2, not “%3”.").arg(name, choices.join(" or "), text(name)));
}

int CommandLine::figure_width(const QStringList& outputs) const {
  if (!has("figure-width")) return kFigureWidth;
  if (std::ranges::none_of(outputs, [this](const QString& name) { return has(name); })) {
    throw mistake("--figure-width needs --" + outputs.join(" or --") + '.');
  }
  return ads::figure_width(text("figure-width"));
}

White CommandLine::white() const {
  try {
    return has("white") ? given_white(text("white").toDouble()) : White();
  } catch (const Error&) {
    throw mistake("--white takes a number above 0, such as 4095, not “" + text("white") + "”.");
  }
}

Method CommandLine::method() const {
  return {engine_name(),
          static_cast<Quality>(choice("quality", {"fast", "best"})),
          static_cast<PoseModel>(choice("pose", {"affine", "perspective"})),
          white(),
          parser_.optionNames().contains("findings") ? integer("findings", 0, 1, kMostFindings)
                                                     : kListedFindings,
          {choice("object", {"auto", "whole"}) == 1, has("no-mirror")}};
}

PairSpec CommandLine::pair(const QString& source, const QString& target) const {
  PairSpec pair{.images = {{source}, {target}}, .method = method()};
  const std::optional<int> label = mask_label(has("source-mask") || has("target-mask"));
  for (const Side side : kSides) {
    const QString name = side_name(side);
    if (has(name + "-mask"))
      pair.images[side].mask = {.path = text(name + "-mask"), .label = label};
    Prompt& prompt = pair.corrections.prompts[side];
    try {
      prompt = parse_prompt(side, text(name + "-box"), {});
      for (const QString& point : all(name + "-point")) {
        std::ranges::copy(parse_prompt(side, {}, point).clicks, std::back_inserter(prompt.clicks));
      }
    } catch (const Error& error) {
      throw mistake("Cannot choose the object: " + message_of(error) + '.');
    }
  }
  return pair;
}

Convention CommandLine::convention() const {
  return static_cast<Convention>(choice("convention", {"object", "paper"}));
}

std::optional<int> CommandLine::mask_label(bool has_mask) const {
  if (!has("mask-label")) return std::nullopt;
  if (!has_mask) throw mistake("--mask-label needs a mask to pick from.");
  if (const std::optional<int> label = parse_label(text("mask-label"))) return label;
  throw mistake("--mask-label takes a whole number, or a colour such as '#ff8000', not “" +
                text("mask-label") + "”.");
}

Runtime CommandLine::runtime() const {
  return {
      .device = static_cast<Device>(choice("device", {"auto", "cpu", "cuda"})),
      .precision = static_cast<Precision>(choice("precision", {"auto", "fp32", "bf16", "int16"})),
      .threads = integer("threads", 0, 1, 1024),
      .tell = [](const std::string& text) { tell(QString::fromStdString(text)); }};
}

Error CommandLine::mistake(const QString& what) const {
  return Error(what + "\nUsage: ads " + usage_ + " [OPTIONS]; --help lists the options.");
}

QString fetch_on_console(const ModelStore& store, const HubModel& model) {
  return store.fetch(model, console_progress());
}

std::unique_ptr<Engine> engine_on_console(const CommandLine& line, const QStringList& settings) {
  if (const Method method = line.method(); method.quality_given() != method.quality) {
    tell(QString("The %1 engine has one quality, so the result is that of fast.")
             .arg(method.engine));
  }
  try {
    return make_engine(line.engine_name(), line.store(), line.runtime(), console_progress(), {},
                       settings);
  } catch (const ModelUnavailable& error) {
    throw Error(message_of(error) +
                "\nOr use --engine classical, which needs no model and suits two photographs of "
                "the same textured object.");
  }
}

}  // namespace ads
