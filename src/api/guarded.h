// What becomes of a planner when a request fails.
#pragma once

#include <new>

#include "bouton/error.h"
#include "core/memory_meter.h"
#include "planner/planner.h"

namespace bouton {

// Does one request's work. Any failure but a refusal drops the caches: they may be what filled the
// memory, and an exception from a callback or from the allocator may have left one half built.
template <typename Work>
auto guarded(Planner& planner, Work work) {
  try {
    return work();
  } catch (const InputError&) {
    throw;
  } catch (const std::bad_alloc& failure) {
    planner.forget();
    throw memory_error(failure, planner.budget());
  } catch (...) {
    planner.forget();
    throw;
  }
}

}  // namespace bouton
