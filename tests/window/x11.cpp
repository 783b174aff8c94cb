#include "window/x11.hpp"

#include <X11/Xlib.h>
#include <X11/Xutil.h>

#include <algorithm>

#include "core/error.hpp"

namespace vf::test {
namespace {

class Connection {
 public:
  Connection() {
    if (!display_) throw Error("The X display cannot be opened.");
  }

  Display* get() const { return display_.get(); }
  Window root() const { return DefaultRootWindow(get()); }
  Atom atom(const char* name) const { return XInternAtom(get(), name, False); }

  void send(Window window, const char* type, std::initializer_list<unsigned long> data) const {
    XEvent event{
        .xclient = {.type = ClientMessage, .window = window, .message_type = atom(type), .format = 32}};
    std::ranges::copy(data, event.xclient.data.l);
    XSendEvent(get(), window, False, NoEventMask, &event);
    XSync(get(), False);
  }

  XEvent next(int type) const {
    XEvent event{};
    while (event.type != type) XNextEvent(get(), &event);
    return event;
  }

 private:
  std::unique_ptr<Display, int (*)(Display*)> display_{XOpenDisplay(nullptr), XCloseDisplay};
};

}  // namespace

Image grab_screen(glm::ivec2 origin, glm::ivec2 size) {
  const Connection x;
  XImage* grabbed = XGetImage(x.get(), x.root(), origin.x, origin.y, size.x, size.y, AllPlanes, ZPixmap);
  Image image(size);
  for (int row = 0; row < size.y; ++row) {
    const char* bgrx = grabbed->data + static_cast<ptrdiff_t>(row) * grabbed->bytes_per_line;
    for (int column = 0; column < size.x; ++column, bgrx += 4)
      image.at(column, row) = {bgrx[2], bgrx[1], bgrx[0], 255};
  }
  XDestroyImage(grabbed);
  return image;
}

void request_close(unsigned long window) {
  const Connection x;
  x.send(window, "WM_PROTOCOLS", {x.atom("WM_DELETE_WINDOW"), CurrentTime});
}

void drop_file(unsigned long window, const fs::path& file) {
  const Connection x;
  const Window source = XCreateSimpleWindow(x.get(), x.root(), 0, 0, 1, 1, 0, 0, 0);
  XSetSelectionOwner(x.get(), x.atom("XdndSelection"), source, CurrentTime);
  constexpr unsigned long protocol_version = 5UL << 24;
  x.send(window, "XdndEnter", {source, protocol_version, x.atom("text/uri-list")});
  x.send(window, "XdndDrop", {source, 0, CurrentTime});

  const XSelectionRequestEvent request = x.next(SelectionRequest).xselectionrequest;
  const std::string uri = "file://" + file.string() + "\r\n";
  XChangeProperty(x.get(), request.requestor, request.property, request.target, 8, PropModeReplace,
                  reinterpret_cast<const unsigned char*>(uri.data()), static_cast<int>(uri.size()));
  XEvent answer{.xselection = {.type = SelectionNotify,
                               .requestor = request.requestor,
                               .selection = request.selection,
                               .target = request.target,
                               .property = request.property}};
  XSendEvent(x.get(), request.requestor, False, NoEventMask, &answer);
  x.next(ClientMessage);  // XdndFinished
}

}  // namespace vf::test
