// An endless array, blank until written, that holds only the pages written to. It grows without
// copying, so it never needs the threefold room of a vector that doubles.
#pragma once

#include <algorithm>
#include <cstddef>

#include "bouton/budget.h"

namespace bouton {

inline constexpr std::size_t entries_per_page = 2048;

template <typename T, T blank = T{}>
class Paged {
 public:
  explicit Paged(Budget& budget) : pages_(budget) {}
  ~Paged() {
    for (T* const page : pages_) {
      if (page != nullptr) allocator().deallocate(page, entries_per_page);
    }
  }
  Paged(const Paged&) = delete;
  Paged& operator=(const Paged&) = delete;

  T operator[](std::size_t index) const {
    const T* const page = page_of(index);
    return page != nullptr ? page[index % entries_per_page] : blank;
  }
  void prefetch(std::size_t index) const {
    if (const T* const page = page_of(index)) __builtin_prefetch(page + index % entries_per_page);
  }
  // May reach the memory limit, unless this index has been set before.
  void set(std::size_t index, T value) {
    T* page = page_of(index);
    if (page == nullptr) page = add_page(index / entries_per_page);
    page[index % entries_per_page] = value;
  }
  // The entries of the pages held.
  std::size_t capacity() const { return capacity_; }

 private:
  Counted<T> allocator() const { return pages_.get_allocator(); }

  T* page_of(std::size_t index) const {
    const std::size_t number = index / entries_per_page;
    return number < pages_.size() ? pages_[number] : nullptr;
  }

  T* add_page(std::size_t number) {
    if (number >= pages_.size()) pages_.resize(number + 1);
    pages_[number] = allocator().allocate(entries_per_page);
    std::fill_n(pages_[number], entries_per_page, blank);
    capacity_ += entries_per_page;
    return pages_[number];
  }

  Buffer<T*> pages_;
  std::size_t capacity_ = 0;
};

}  // namespace bouton
