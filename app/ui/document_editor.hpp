#pragma once

#include "scene/recovery.hpp"
#include "ui/editor.hpp"
#include "ui/window.hpp"

namespace vf {

/// Opening, saving, undo and quitting, with the questions that keep work from being lost.
class DocumentEditor final : public Editor {
 public:
  /// The function says whether an editor holds unsaved work of its own.
  DocumentEditor(Workspace& workspace, std::function<bool()> other_work_unsaved);

  bool applies() const override { return true; }
  Actions actions() override;
  bool drop(const std::vector<fs::path>& paths) override;

  /// Opens the files of the command line, and offers what a crash left behind.
  void start(const WindowOptions& options);
  /// Call it whenever no drag is under way.
  void checkpoint();
  void request_quit();
  /// Writes the document for the next process.
  Handover hand_over() const;

  bool quitting() const { return quitting_; }
  /// What must end the program, such as a wrong --set.
  std::exception_ptr fatal() const { return fatal_; }
  std::string title() const;

 private:
  using Task = std::function<void()>;
  using Reader = std::function<Document(const ProgressFn&)>;

  std::string document_name() const;
  void when_safe(Task proceed);
  void read(std::string title, Reader reader, Task then = {});
  void adopt(Document document);
  void open(const std::vector<fs::path>& paths);
  void save(const Task& then);
  void save_as(const Task& then);
  void take_over(const Handover& work, const std::vector<fs::path>& sources);
  void retire_copy(const fs::path& copy);
  void save_everything();
  void offer_recovery(const fs::path& copy);
  void add_opening_actions(Actions& actions);

  Workspace& workspace_;
  std::function<bool()> other_work_unsaved_;
  Recovery recovery_;
  int reading_ = 0;  ///< The job.
  bool quitting_ = false;
  std::exception_ptr fatal_;
};

}  // namespace vf
