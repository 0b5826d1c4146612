#pragma once

#include <QWidget>

namespace ads {

// Each starts in the folder that was used last, and gives nothing if it is cancelled.
QStringList ask_for_files(QWidget* parent, const QString& title, const QString& filters);
QString ask_for_file(QWidget* parent, const QString& title, const QString& filters);
QString ask_for_folder(QWidget* parent, const QString& title);

// Each filter has one pattern, as in "PNG picture (*.png)"; a bare name gets its extension.
QString ask_where_to_save(QWidget* parent, const QString& title, const QString& suggestion,
                          const QStringList& filters);

QString image_filter();
QStringList figure_filters();

}  // namespace ads
