#include "src/base/options.h"
