#include "display/picture_pass.hpp"

#include <glad/gl.h>

#include <array>
#include <glm/common.hpp>

#include "core/error.hpp"
#include "core/folders.hpp"

namespace vf {
namespace {

void attach_shader(GLuint program, GLenum stage, const fs::path& path) {
  const std::string source = read_text_file(path);
  const char* text = source.c_str();
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glDeleteShader(shader);  // It goes with the program.

  GLint compiled = GL_FALSE;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  if (compiled) return;
  std::array<char, 2048> log{};
  glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
  throw FileError(path, "The shader does not compile: {}", log.data());
}

}  // namespace

PicturePass::PicturePass() : program_(glCreateProgram()) {
  const fs::path folder = data_folder() / "shaders";
  attach_shader(program_, GL_VERTEX_SHADER, folder / "picture.vert");
  attach_shader(program_, GL_FRAGMENT_SHADER, folder / "picture.frag");
  glLinkProgram(program_);
  GLint linked = GL_FALSE;
  glGetProgramiv(program_, GL_LINK_STATUS, &linked);
  if (!linked) throw FileError(folder, "The shaders do not link.");
  glGenVertexArrays(1, &vertex_array_);
}

PicturePass::~PicturePass() {
  glDeleteVertexArrays(1, &vertex_array_);
  glDeleteProgram(program_);
}

void PicturePass::draw(const Texture* picture, Rect area, glm::ivec2 window, glm::vec4 backdrop,
                       float square) const {
  glClearColor(backdrop.r, backdrop.g, backdrop.b, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  if (!picture) return;

  // During a resize the picture still has its old size, and keeps its shape.
  const glm::dvec2 ratio = glm::dvec2(area.size) / glm::dvec2(picture->size());
  const glm::ivec2 size = glm::round(glm::dvec2(picture->size()) * std::min(ratio.x, ratio.y));
  const glm::ivec2 origin = area.origin + (area.size - size) / 2;
  glViewport(origin.x, window.y - origin.y - size.y, size.x, size.y);
  glUseProgram(program_);
  glUniform1f(glGetUniformLocation(program_, "square"), square);
  glBindTexture(GL_TEXTURE_2D, picture->name());
  glBindVertexArray(vertex_array_);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  glBindTexture(GL_TEXTURE_2D, 0);
}

}  // namespace vf
