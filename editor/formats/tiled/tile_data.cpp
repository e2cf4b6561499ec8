#include "core/text/phrase.h"
#include "editor/formats/tiled/tile_map.h"

#include <QScopeGuard>
#include <QtEndian>

#include <zlib.h>
#include <zstd.h>

namespace loopscope {
namespace {

constexpr Gid gidMask = 0x0FFFFFFF;

[[noreturn]] void refuseCellCount(const TileBlock& block, bool tooMany)
{
    const char* const cause =
        tooMany
            ? phraseLater("a layer's data has more cells than its %1 x %2; save the map again from Tiled")
            : phraseLater("a layer's data has fewer cells than its %1 x %2; save the map again from Tiled");
    throw InputError(phrase(cause, block.area.width(), block.area.height()));
}

Plan decodeCsvTiles(const TileBlock& block)
{
    const char* next = block.data.data();
    const char* const end = next + block.data.size();
    const auto isDigit = [](char c) { return c >= '0' && c <= '9'; };
    const auto skipSeparators = [&] {
        for (; next != end && !isDigit(*next); ++next) {
            if (*next != ',' && static_cast<unsigned char>(*next) > ' ')
                throw InputError(phrase("a layer's data holds something other than tile numbers and commas"));
        }
    };
    Plan plan;
    while (plan.height() < block.area.height()) {
        for (Gid& gid : plan.rows.emplace_back(block.area.width())) {
            skipSeparators();
            if (next == end)
                refuseCellCount(block, /*tooMany=*/false);
            std::uint64_t value = 0;
            for (; next != end && isDigit(*next); ++next) {
                value = value * 10 + (*next - '0');
                if (value > 0xFFFFFFFF)
                    throw InputError(phrase("a tile number does not fit in 32 bits"));
            }
            gid = value & gidMask;
        }
    }
    skipSeparators();
    if (next != end)
        refuseCellCount(block, /*tooMany=*/true);
    return plan;
}

/// Never makes more than the layer can hold, whatever the data would expand to.
QByteArray expandTileData(QByteArray packed, const TileBlock& block, qsizetype size)
{
    QByteArray bytes(size + 1, Qt::Uninitialized);
    if (block.compression == "zstd") {
        const std::size_t made =
            ZSTD_decompress(bytes.data(), bytes.size(), packed.constData(), packed.size());
        if (ZSTD_isError(made) != 0)
            throw InputError(phrase("a layer's zstd data is damaged, or has more cells than the layer: %1",
                                    ZSTD_getErrorName(made)));
        bytes.truncate(static_cast<qsizetype>(made));
        return bytes;
    }
    if (block.compression != "zlib" && block.compression != "gzip")
        throw InputError(phrase("unknown compression '%1'; use zlib, gzip or zstd",
                                block.compression.left(40).toStdString()));
    z_stream stream{.next_in = reinterpret_cast<Bytef*>(packed.data()),
                    .avail_in = static_cast<uInt>(packed.size()),
                    .next_out = reinterpret_cast<Bytef*>(bytes.data()),
                    .avail_out = static_cast<uInt>(bytes.size())};
    constexpr int eitherHeader = MAX_WBITS + 32;
    if (inflateInit2(&stream, eitherHeader) != Z_OK)
        throw std::bad_alloc();
    const auto cleanUp = qScopeGuard([&] { inflateEnd(&stream); });
    if (inflate(&stream, Z_FINISH) != Z_STREAM_END && stream.avail_out > 0)
        throw InputError(phrase("a layer's compressed data is damaged; save the map again from Tiled"));
    bytes.chop(stream.avail_out);
    return bytes;
}

} // namespace

Plan decodeTiles(const TileBlock& block)
{
    if (block.encoding == "csv")
        return decodeCsvTiles(block);
    if (block.encoding != "base64")
        throw InputError(
            phrase("unknown encoding '%1'; use csv or base64", block.encoding.left(40).toStdString()));
    const qsizetype size = qsizetype{4} * block.area.width() * block.area.height();
    QByteArray bytes =
        QByteArray::fromBase64(QByteArray::fromRawData(block.data.data(), std::ssize(block.data)));
    if (!block.compression.isEmpty())
        bytes = expandTileData(std::move(bytes), block, size);
    if (bytes.size() != size)
        refuseCellCount(block, bytes.size() > size);
    Plan plan;
    for (const char* next = bytes.constData(); plan.height() < block.area.height();) {
        for (Gid& gid : plan.rows.emplace_back(block.area.width())) {
            gid = qFromLittleEndian<quint32>(next) & gidMask;
            next += 4;
        }
    }
    return plan;
}

} // namespace loopscope
