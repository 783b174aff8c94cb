#include "ui/window.hpp"
