#include "formats/meshes/meshes.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "formats/io/little_endian.h"
#include "formats/io/output_file.h"
#include "render/cube/surface.h"
#include "text/printable.h"
#include "vida/error.h"
#include "vida/picture.h"

namespace vida {
namespace {

constexpr std::array<int, 6> kTriangleCorners{0, 1, 2, 0, 2, 3};

Surface surface_for(const BoardView& board, const std::string& path, const std::optional<Box>& region) {
  // Checked as the cube's, whose picture is never too large.
  check_picture(board.scenario(), {.view = View::cube, .region = region});
  try {
    return {board, region};
  } catch (const InputError& error) {
    throw InputError(printable(path) + ": " + error.what());
  }
}

void put_point(OutputFile& file, MeshPoint point) {
  for (const int part : point) file.write(little_endian(std::bit_cast<std::uint32_t>(static_cast<float>(part)), 4));
}

/// glTF's colours are linear, not sRGB.
std::string linear_colour(Colour colour) {
  std::string bytes;
  for (const int part : {colour.red, colour.green, colour.blue}) {
    const double share = part / 255.0;
    const double linear = share <= 0.04045 ? share / 12.92 : std::pow((share + 0.055) / 1.055, 2.4);
    bytes += little_endian(std::lround(linear * UINT16_MAX), 2);
  }
  return bytes + little_endian(UINT16_MAX, 2);
}

constexpr std::uint64_t kPositionBytes = std::uint64_t{4} * 12;  // Of a face, as are the next two.
constexpr std::uint64_t kColourBytes = std::uint64_t{4} * 8;
constexpr std::uint64_t kIndexBytes = std::uint64_t{6} * 4;

/// A mesh without normals is shaded flat.
std::string gltf_description(const Surface& surface) {
  const std::string start = R"({"asset":{"version":"2.0","generator":"vida"},"scene":0,)";
  const std::uint64_t faces = surface.faces();
  if (faces == 0) return start + R"("scenes":[{}]})";
  const MeshPoint size = surface.size();
  return start +
         R"("scenes":[{"nodes":[0]}],"nodes":[{"name":"cells","mesh":0}],)"
         R"("meshes":[{"primitives":[{"attributes":{"POSITION":0,"COLOR_0":1},"indices":2,"material":0}]}],)"
         R"("materials":[{"name":"cells","pbrMetallicRoughness":{"metallicFactor":0,"roughnessFactor":0.7}}],)" +
         fmt::format(R"("accessors":[{{"bufferView":0,"componentType":5126,"type":"VEC3","count":{0},)"
                     R"("min":[0,0,0],"max":[{2},{3},{4}]}},)"
                     R"({{"bufferView":1,"componentType":5123,"normalized":true,"type":"VEC4","count":{0}}},)"
                     R"({{"bufferView":2,"componentType":5125,"type":"SCALAR","count":{1}}}],)",
                     4 * faces, 6 * faces, size[0], size[1], size[2]) +
         fmt::format(R"("bufferViews":[{{"buffer":0,"byteLength":{0},"target":34962}},)"
                     R"({{"buffer":0,"byteOffset":{0},"byteLength":{1},"target":34962}},)"
                     R"({{"buffer":0,"byteOffset":{2},"byteLength":{3},"target":34963}}],)"
                     R"("buffers":[{{"byteLength":{4}}}]}})",
                     kPositionBytes * faces, kColourBytes * faces, (kPositionBytes + kColourBytes) * faces,
                     kIndexBytes * faces, (kPositionBytes + kColourBytes + kIndexBytes) * faces);
}

}  // namespace

void write_stl(const BoardView& board, const std::string& path, const std::optional<Box>& region) {
  const Surface surface = surface_for(board, path, region);
  OutputFile file(path);
  file.write(fmt::format("{:80}", "vida: a unit is a cell") + little_endian(2 * surface.faces(), 4));
  surface.for_each_face([&](const Face& face) {
    for (int first : {0, 3}) {
      put_point(file, face.normal);
      for (const int end = first + 3; first < end; ++first) put_point(file, face.corners[kTriangleCorners[first]]);
      file.write(little_endian(0, 2));
    }
  });
  file.commit();
}

void write_glb(const BoardView& board, const std::string& path, const std::optional<Box>& region) {
  constexpr std::uint64_t kHeadSize = 12;
  constexpr std::uint64_t kChunkHeadSize = 8;
  const Surface surface = surface_for(board, path, region);
  std::string description = gltf_description(surface);
  description.resize((description.size() + 3) / 4 * 4, ' ');
  const std::uint64_t data_size = (kPositionBytes + kColourBytes + kIndexBytes) * surface.faces();
  const std::uint64_t size =
      kHeadSize + kChunkHeadSize + description.size() + (data_size > 0 ? kChunkHeadSize + data_size : 0);
  OutputFile file(path);
  file.write("glTF" + little_endian(2, 4) + little_endian(size, 4));
  file.write(little_endian(description.size(), 4) + "JSON" + description);
  if (data_size > 0) file.write(little_endian(data_size, 4) + "BIN" + '\0');
  surface.for_each_face([&](const Face& face) {
    for (const MeshPoint corner : face.corners) put_point(file, corner);
  });
  surface.for_each_face([&](const Face& face) {
    const std::string colour = linear_colour(face.colour);
    for (int corner = 0; corner < 4; ++corner) file.write(colour);
  });
  for (std::uint64_t face = 0; face < surface.faces(); ++face) {
    for (const int corner : kTriangleCorners) file.write(little_endian(4 * face + corner, 4));
  }
  file.commit();
}

}  // namespace vida
