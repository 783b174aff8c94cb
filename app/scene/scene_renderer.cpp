#include "scene/scene_renderer.hpp"

#include "flame/renderer.hpp"
#include "lab/renderer.hpp"
#include "scene/live/voxel_grid.hpp"
#include "volume/renderer.hpp"

namespace vf {
namespace {

/// Holds the renderer of one kind at a time, so that the others' device memory is free.
class SceneRenderer final : public RendererOf<Scene> {
 public:
  explicit SceneRenderer(Context& context) : context_(context) {}

  void set(const Scene& scene, const View& view) override {
    std::visit([&](const auto& kind) { renderer_for(kind).set(kind, view); }, scene);
  }
  size_t bytes_per_pixel(const Scene& scene) const override {
    return std::visit(
        [&]<class Kind>(const Kind& kind) {
          const auto* held = dynamic_cast<const RendererOf<Kind>*>(current_.get());
          return held ? held->bytes_per_pixel(kind) : make(kind)->bytes_per_pixel(kind);
        },
        scene);
  }
  void step(double seconds) override {
    if (current_) current_->step(seconds);
  }
  void resolve(const Target& target) override {
    if (current_) current_->resolve(target);
  }
  RenderStatus status() const override { return current_ ? current_->status() : RenderStatus{}; }

 private:
  template <class Kind>
  using Owned = std::unique_ptr<RendererOf<Kind>>;
  Owned<FlameScene> make(const FlameScene& /*kind*/) const { return make_flame_renderer(context_); }
  Owned<VolumeScene> make(const VolumeScene& /*kind*/) const { return make_volume_renderer(context_); }
  Owned<LabScene> make(const LabScene& /*kind*/) const {
    return make_lab_renderer(context_, load_voxel_grid);
  }

  template <class Kind>
  RendererOf<Kind>& renderer_for(const Kind& kind) {
    if (!dynamic_cast<RendererOf<Kind>*>(current_.get())) current_ = make(kind);
    return static_cast<RendererOf<Kind>&>(*current_);
  }

  Context& context_;
  std::unique_ptr<Renderer> current_;
};

}  // namespace

std::unique_ptr<RendererOf<Scene>> make_unguarded_renderer(Context& context) {
  return std::make_unique<SceneRenderer>(context);
}

}  // namespace vf
