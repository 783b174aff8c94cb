#pragma once

#include "flame/breeding/breeder.hpp"
#include "ui/flame/desk.hpp"

namespace vf {

/// Makes litters of random, mutated and crossed flames in the background, and frames the one on show.
class BreedPanel {
 public:
  enum class Way { random, mutate, cross };

  explicit BreedPanel(FlameDesk& desk) : desk_(desk) {}
  void draw();
  void breed(Way way);
  void add_random_flame();
  void fit_frame();

 private:
  struct Bench;
  using Make = std::function<Flame(Breeder&, int place, uint64_t seed)>;

  /// Runs the work on a thread. Its result is dropped if the document has been replaced meanwhile.
  int start(std::string title, std::function<Flame(Breeder&)> work, std::function<void(Flame)> finish);
  int partner() const;
  Make maker();
  void breed_next(const Make& make);
  void draw_choices();
  void try_on(const std::shared_ptr<const Flame>& flame);
  bool is_trying() const;

  FlameDesk& desk_;
  std::shared_ptr<Bench> bench_;
  Dice dice_{std::random_device()()};
  Way way_ = Way::random;
  std::string family_ = "any";
  std::string change_ = "anything";
  double strength_ = 0.4;
  int partner_ = -1;
  int job_ = 0;
  std::vector<std::shared_ptr<const Flame>> litter_;
  std::shared_ptr<const Flame> tried_;  ///< While it is on show and unedited, the next one tried replaces it.
};

}  // namespace vf
