// Tells the runtime what block each of CUB's block collectives was declared for, and where its
// temporary storage is. CUB checks neither.
#include <algorithm>

#include "lower/debug_info.hpp"
#include "lower/passes.hpp"

namespace sim::lower {
namespace {

// Every block collective's constructor gives its block's three sides to cub::RowMajorTid.
Values sides_of_block(Value constructor) {
  for (const Value call : instructions_of(constructor)) {
    if (callee_of(call).empty()) continue;
    // clang makes two functions of a constructor, and one only calls the other.
    const Value callee = LLVMGetCalledValue(call);
    if (!LLVMIsDeclaration(callee) && source_name(callee) == source_name(constructor) &&
        name_of(callee).find("C2E") != std::string::npos && callee != constructor)
      return sides_of_block(callee);
    if (callee_of(call).find("11RowMajorTidEiii") == std::string::npos) continue;
    const Values sides{operand(call, 0), operand(call, 1), operand(call, 2)};
    return std::all_of(sides.begin(), sides.end(), LLVMIsAConstantInt) ? sides : Values{};
  }
  return {};
}

// Null and 0 for the constructor that takes none, and has shared memory of its own.
Values storage_and_its_bytes(Value call) {
  constexpr unsigned kStorage = 1;  // after `this`
  const LLVMAttributeRef bytes = LLVMGetNumArgOperands(call) > kStorage
                                     ? attribute_of(call, kStorage + 1, "dereferenceable")
                                     : nullptr;
  if (bytes == nullptr) return {null_pointer(), number(0)};
  return {operand(call, kStorage), number(LLVMGetEnumAttributeValue(bytes))};
}

bool takes_count_of_threads(Value method) {
  const unsigned count = LLVMCountParams(method);
  return count != 0 && name_of(method).find("11BlockReduce") != std::string::npos &&
         name_of(LLVMGetParam(method, count - 1)) == "num_valid";
}

}  // namespace

void announce_collectives(const Module& module, Value function) {
  for (const Value call : instructions_of(function)) {
    if (callee_of(call).find("3cub") == std::string::npos) continue;
    const Value callee = LLVMGetCalledValue(call);
    if (LLVMIsDeclaration(callee) || !is_in_library(callee)) continue;
    if (takes_count_of_threads(callee))
      Builder(module, call).call("sim_device_counted_collective", {null_pointer()});
    const Values sides = sides_of_block(callee);
    if (sides.empty()) continue;
    const Values storage = storage_and_its_bytes(call);
    Builder(module, call)
        .call("sim_device_collective",
              {null_pointer(), storage[0], storage[1], sides[0], sides[1], sides[2]});
  }
}

}  // namespace sim::lower
