#include "lab/scene.hpp"
