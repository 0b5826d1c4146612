#pragma once

#include <QStringList>

// Each command takes the arguments after its name and returns the exit status, or throws.
namespace ads {

constexpr int kDone = 0;
constexpr int kBeyondLimit = 1;
constexpr int kFailed = 2;

int window_command(const QStringList& arguments);
int compare_command(const QStringList& arguments);
int batch_command(const QStringList& arguments);
int evaluate_command(const QStringList& arguments);
int find_command(const QStringList& arguments);
int inspect_command(const QStringList& arguments);
int collection_command(const QStringList& arguments);
int teapots_command(const QStringList& arguments);
int sample_command(const QStringList& arguments);
int serve_command(const QStringList& arguments);
int models_command(const QStringList& arguments);
int models_import_command(const QStringList& arguments);
int train_command(const QStringList& arguments);
int train_mask_command(const QStringList& arguments);
int train_features_command(const QStringList& arguments);
int train_rotation_command(const QStringList& arguments);
int train_cnngeo_command(const QStringList& arguments);

}  // namespace ads
