#pragma once

#include "core/error.hpp"
#include "volume/layer.hpp"

namespace vf {

inline constexpr size_t max_labels = 65536;

/// A volume's values are not those of an atlas.
class NotLabels : public Error {
 public:
  using Error::Error;
};

/// The names and colours that come with an atlas: in its header, or beside it as NAME.nii.txt and
/// NAME.nii.lut (MRIcron), NAME.tsv (BIDS), NAME.xml (AAL), NAME.csv, NAME.label, NAME.ctbl or NAME.lut.
LabelTable own_label_table(const Volume& volume, const fs::path& path);

/// Every value but 0 that occurs in any frame, in a colour of its own. Throws NotLabels if the values
/// are fractions, or too many.
std::map<int, Label> find_labels(const Volume& volume);

/// Whether the first frame's voxels mostly equal their neighbours, as they do in a segmentation.
bool is_piecewise_constant(const Volume& volume);

/// The label's voxel nearest its centre of mass, in the layer's frame; empty if it has no voxel there.
std::optional<glm::ivec3> label_centre(const Layer& layer, int label);

}  // namespace vf
