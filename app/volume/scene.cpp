#include "volume/scene.hpp"
