#include "app/command_line.h"
#include "app/commands.h"
#include "app/saved_result.h"
#include "app/serve/inspections.h"
#include "app/serve/pair_request.h"
#include "app/serve/warp_replies.h"
#include "core/base/parallel.h"
#include "core/base/protected_files.h"
#include "core/base/version.h"
#include "core/document/document.h"
#include "core/figure/figure_file.h"
#include "core/measure/result_json.h"
#include "core/measure/target_object.h"
#include "core/pipeline/arrays.h"
#include "core/pipeline/make_engine.h"
#include "core/pipeline/pipeline.h"
#include "core/store/json_fields.h"

namespace ads {
namespace {

constexpr int kProtocol = 1;

// Answers requests; docs/python.md lists them.
class Server {
 public:
  Server(const CommandLine& line, Channel& channel)
      : method_(line.method()),
        convention_(line.convention()),
        store_(line.store()),
        runtime_(line.runtime()),
        channel_(channel),
        inspections_([this](const QString&) -> Engine& { return engine(); }, method_, convention_) {
    limit_threads(runtime_.threads);
    runtime_.tell = [this](const std::string& text) { notice_ = QString::fromStdString(text); };
  }

  Message answer(const Message& request) {
    const Field task = Field(request.fields)["do"];
    const QString name = task.text();
    if (name == "compare") return compare(request);
    if (name == "figure" || name == "save") return write(request, name == "figure");
    if (name == "flow") return flow_reply(request);
    if (name == "inverse_flow") return inverse_flow_reply(request);
    if (name == "sampling") return sampling(request);
    if (name == "check") return check(request);
    if (name == "columns") return columns_reply(request);
    std::optional<Message> reply = inspections_.answer(name, request);
    if (!reply) throw task.invalid();
    if (!notice_.isEmpty()) reply->fields["notice"] = std::exchange(notice_, {});
    return *reply;
  }

 private:
  struct Compared {
    QString id;  // The client's.
    PairSpec pair;
    LoadedPair images;
    std::shared_ptr<const Comparison> comparison;
  };

  // It is loaded late, since a warp's flow needs none and wrong input is refused sooner.
  Engine& engine() {
    const auto progress = [this](qint64 received, qint64 total) {
      channel_.send({{{"downloading", QJsonArray{received, total}}}});
    };
    if (!engine_) engine_ = make_engine(method_.engine, store_, runtime_, progress);
    return *engine_;
  }

  // A figure is mostly asked of the last pair. An earlier one is compared again, to the same
  // result.
  const Compared& compared(const Message& request) {
    const QString id = Field(request.fields)["id"].text();
    if (last_ && last_->id == id) return *last_;
    last_.reset();
    Pipeline pipeline;
    const PairSpec pair = requested_pair(request, method_);
    const LoadedPair images = pipeline.load(pair);
    return last_.emplace(Compared{id, pair, images, pipeline.run(pair, images, only(engine()))});
  }

  Message compare(const Message& request) {
    const Comparison& comparison = *compared(request).comparison;
    Message reply{{{"result", to_json(comparison, convention_)},
                   {"fitted_linear", fitted_linear_json(comparison)}}};
    if (!notice_.isEmpty()) reply.fields["notice"] = std::exchange(notice_, {});
    if (request.fields["maps"].toBool()) {
      reply.arrays = {{"source_mask", comparison.alignment.source_mask.at_image_size()},
                      {"target_mask", target_object(comparison).at_image_size()},
                      {"warped_mask", comparison.pictures.warped_mask},
                      {"error", comparison.pictures.error}};
    }
    return reply;
  }

  Message sampling(const Message& request) const {
    Message reply = sampling_reply(request);
    const auto [low, high] = range_of_floats(method_.white);
    reply.fields["range"] = QJsonArray{low, high};
    reply.fields["white"] = white_of_floats(method_.white);
    return reply;
  }

  Message check(const Message& request) const {
    for (const auto& [name, array] : request.arrays) check_array(array, name, method_.white);
    return {};
  }

  Message write(const Message& request, bool figure) {
    const QString path = Field(request.fields)["path"].text();
    if (figure) check_figure_path(path);
    const Compared& done = compared(request);
    ProtectedFiles inputs;
    for (const Side side : kSides) {
      const ImageSpec& image = done.pair.images[side];
      if (image.on_disk()) inputs.add(image.path);
      if (image.mask.names_file()) inputs.add(image.mask.path);
    }
    inputs.check(path);
    if (figure) {
      write_figure(path, *done.comparison, convention_);
    } else if (is_document_path(path)) {
      write_document(path, document_of(done), done.comparison->measures[convention_]);
    } else {
      for (const QString& file : saved_files(path)) inputs.check(file);
      save_result(path, *done.comparison, convention_);
    }
    return {};
  }

  Document document_of(const Compared& done) const {
    Document document{done.pair, {}, convention_, {}, {}};
    PairSpec& pair = document.pair;
    for (const Side side : kSides) document.sha256[side] = sha256_of(pair.images[side]);
    pair.corrections.sizes = sizes_of(done.images);
    const Alignment& found = done.comparison->alignment;
    pair.saved = std::make_shared<const SavedResult>(
        SavedResult{document.sha256, pair.method, pair.corrections, found, found});
    return document;
  }

  Method method_;
  Convention convention_;
  ModelStore store_;
  Runtime runtime_;
  Channel& channel_;
  QString notice_;  // On the device, until the client has been told.
  std::unique_ptr<Engine> engine_;
  std::optional<Compared> last_;
  Inspections inspections_;
};

Message reply_or_error(const std::function<Message()>& work) {
  try {
    return work();
  } catch (const ModelUnavailable& error) {
    return {{{"error", message_of(error)}, {"kind", "model"}}};
  } catch (const std::exception& error) {
    return {{{"error", message_of(error)}}};
  }
}

}  // namespace

int serve_command(const QStringList& arguments) {
  CommandLine line("serve --protocol 1",
                   "Answers the Python package's requests, on standard input and output.");
  line.add("protocol", "N", "The version of the protocol that the client speaks");
  line.add_findings_option();
  line.add_engine_options();
  line.parse(arguments, 0, 0);
  if (line.integer("protocol", 0, 1, INT_MAX) != kProtocol) {
    throw line.mistake(QString("ads %1 speaks protocol %2.").arg(kVersion).arg(kProtocol));
  }

  Channel channel;
  std::optional<Server> server;
  channel.send(reply_or_error([&] {
    server.emplace(line, channel);
    return Message{{{"version", kVersion}}};
  }));
  if (!server) return kFailed;
  while (const std::optional<Message> request = channel.receive()) {
    channel.send(reply_or_error([&] { return server->answer(*request); }));
  }
  return kDone;
}

}  // namespace ads
