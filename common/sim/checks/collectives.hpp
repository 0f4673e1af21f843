// What is known of CUB's block collectives in the running launch.
#pragma once

#include <optional>

#include "core/observer.hpp"

namespace sim {

// If this is an access to the storage of a collective that was declared for a larger block than the
// launch has, that block's size.
std::optional<dim3> larger_block_expected_at(const Access& access);

}  // namespace sim
