#include "core/image/tiff_stack.h"

#include <algorithm>

#include <QXmlStreamReader>

namespace ads {
namespace {

// Of the first three channels, with `stride` planes from one to the next.
std::vector<int> channel_pages(int channels, qint64 stride) {
  std::vector<int> pages(std::min(channels, 3));
  for (int c = 0; c < std::ssize(pages); ++c) pages[c] = std::min<qint64>(c * stride, INT_MAX);
  return pages;
}

TiffStack imagej_stack(const QByteArray& description) {
  const auto count = [&](const QByteArray& key) {
    for (const QByteArray& line : description.split('\n')) {
      if (line.startsWith(key)) return std::max(1, line.mid(key.size()).trimmed().toInt());
    }
    return 1;
  };
  const int channels = count("channels=");
  return {channels, count("images=") > channels, channel_pages(channels, 1), true};
}

// The reader is at a Pixels element, in a file with that UUID.
TiffStack ome_stack(QXmlStreamReader& xml, const QString& file) {
  const auto number = [&](const QString& name) { return xml.attributes().value(name).toInt(); };
  const auto size = [&](QChar axis) {
    return std::clamp(number(QString("Size") + axis), 1, 1 << 20);
  };
  qint64 stride = 1;
  const QString order = xml.attributes().value("DimensionOrder").toString();
  for (const QChar axis : order.section('C', 0, 0).mid(2, 2)) stride *= size(axis);
  TiffStack stack{.channels = size('C'),
                  .has_slices = size('Z') > 1 || size('T') > 1,
                  .pages = channel_pages(size('C'), stride),
                  .significant_bits = number("SignificantBits")};

  bool elsewhere = false;
  while (xml.readNextStartElement()) {
    const int channel = number("FirstC");
    if (xml.name() != u"TiffData" || number("FirstZ") != 0 || number("FirstT") != 0 ||
        channel < 0 || channel >= std::ssize(stack.pages)) {
      xml.skipCurrentElement();
      continue;
    }
    stack.pages[channel] = number("IFD");
    const QString holder = xml.readElementText(QXmlStreamReader::IncludeChildElements).trimmed();
    elsewhere = elsewhere || (!holder.isEmpty() && holder != file);
  }
  if (elsewhere) stack.pages.clear();
  return stack;
}

}  // namespace

TiffStack stack_described(const QByteArray& description) {
  if (description.startsWith("ImageJ=")) return imagej_stack(description);
  QXmlStreamReader xml(description);
  if (!xml.readNextStartElement() || xml.name() != u"OME") return {};
  const QString file = xml.attributes().value("UUID").toString();
  while (!xml.atEnd()) {
    if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() == u"Pixels") {
      return ome_stack(xml, file);
    }
  }
  return {};
}

}  // namespace ads
