// Every PTX instruction that the simulator runs, with the words that may follow its name.
#include <algorithm>

#include "lower/ptx_step.hpp"

namespace sim::lower::ptx {
namespace {

template <LLVMOpcode kUnsigned, LLVMOpcode kSigned = kUnsigned, LLVMOpcode kReal = kUnsigned>
void binary(const Step& step) {
  const LLVMOpcode of_integers = step.scalar().is_signed() ? kSigned : kUnsigned;
  step.out(step.apply(step.scalar().is_real() ? kReal : of_integers, step.in(1), step.in(2)));
}

// Calls LLVM's intrinsic on the instruction's inputs.
void by_intrinsic(const Step& step, const std::string& name) {
  Values inputs;
  for (std::size_t i = 1; i < step.instruction.operands.size(); ++i) inputs.push_back(step.in(i));
  step.out(step.builder.intrinsic("llvm." + name, {step.scalar().type()}, inputs));
}

void extreme(const Step& step) {
  by_intrinsic(step, step.scalar().kind + step.instruction.parts[0]);
}

// Softmax kernels use this one so often that it is worth IR of its own.
void power_of_two(const Step& step) {
  const Type type = step.scalar().type();
  const Value power = step.builder.intrinsic("llvm.exp2", {type}, {step.in(1)});
  if (!step.has("ftz")) return step.out(power);
  const Value is_tiny =
      LLVMBuildFCmp(step.builder, LLVMRealOLT, power, LLVMConstReal(type, 0x1p-126), "");
  step.out(step.builder.select(is_tiny, LLVMConstNull(type), power));
}

void negate(const Step& step) {
  const Value value = step.in(1), negated = LLVMBuildNeg(step.builder, value, "");
  step.out(step.has("neg")
               ? negated
               : step.builder.intrinsic("llvm.smax", {LLVMTypeOf(value)}, {value, negated}));
}

// It also packs a list of registers into one, and unpacks one.
void move(const Step& step) {
  const Scalar scalar = step.scalar();
  const Words &targets = step.words(0), &sources = step.words(1);
  if (targets.size() == 1 && sources.size() == 1) return step.out(step.in(1));
  const unsigned source_bits = scalar.bits / sources.size(),
                 target_bits = scalar.bits / targets.size();
  Value whole = number(0);
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const Value part = bits_of(step.builder, step.read(sources[i], {'u', source_bits}));
    whole = step.apply(LLVMOr, whole, step.apply(LLVMShl, part, number(i * source_bits)));
  }
  for (std::size_t i = 0; i < targets.size(); ++i) {
    step.write(targets[i],
               step.resized(step.apply(LLVMLShr, whole, number(i * target_bits)), target_bits));
  }
}

void convert_integer(const Step& step) {
  const Scalar from = step.scalar(), to = step.scalar(1);
  step.write(step.words(0)[0], step.resized(step.in(1), to.bits, from.is_signed()), to.is_signed());
}

// What follows a jump starts a block of its own.
void go_on_after(const Step& step, Value jump) {
  LLVMPositionBuilderAtEnd(
      step.builder,
      LLVMAppendBasicBlock(LLVMGetBasicBlockParent(LLVMGetInstructionParent(jump)), ""));
}

void branch(const Step& step) {
  const auto target = step.labels.find(step.words(0)[0]);
  if (target == step.labels.end()) throw Unsupported{"a branch out of its statement"};
  go_on_after(step, LLVMBuildBr(step.builder, target->second));
}

void mark_exit(const Step& step) {
  step.builder.call(kExitMarker, {});
  go_on_after(step, LLVMBuildUnreachable(step.builder));
}

struct Entry {
  const char* name;
  std::string words;
  Translate translate;
};

// The first entry that has all of an instruction's words is taken.
std::vector<Entry> table() {
  const std::string integers = " u16 u32 u64 s16 s32 s64 ", bits = " b16 b32 b64 ",
                    reals = " f32 f64 ", bytes = " b8 u8 s8 ";
  const std::string numbers = integers + reals + " rn ", logic = bits + " pred ";
  const std::string orders = " relaxed acquire release acq_rel cta gpu sys ",
                    spaces = " global shared shared::cta ";
  const std::string narrow = " f16 f16x2 bf16 bf16x2 ",
                    any_real = reals + narrow + " rn rz rm rp ftz sat relu NaN approx full ";
  const std::string evictions =
      " L2::evict_first L2::evict_normal L2::evict_last L2::evict_unchanged ";
  const std::string hints =
      evictions +
      " ca cg cs lu cv wb wt nc L1::no_allocate L1::evict_first L1::evict_normal L1::evict_last "
      "L1::evict_unchanged L2::64B L2::128B L2::256B L2::cache_hint ";
  const std::string accesses =
      integers + bits + reals + bytes + orders + spaces + hints + " weak volatile v2 v4 ";
  const std::string updates =
      integers + bits + reals + narrow + orders + spaces + " noftz add inc dec and or xor min max ";
  const std::string matrices = spaces + " sync aligned m8n8 x1 x2 x4 trans b16 ",
                    barriers = " sync aligned cta red popc and or u32 pred ";
  std::vector<Entry> entries{
      {"add", numbers, binary<LLVMAdd, LLVMAdd, LLVMFAdd>},
      {"sub", numbers, binary<LLVMSub, LLVMSub, LLVMFSub>},
      {"div", numbers, binary<LLVMUDiv, LLVMSDiv, LLVMFDiv>},
      {"rem", integers, binary<LLVMURem, LLVMSRem>},
      {"add", " sat s32 ", [](const Step& step) { by_intrinsic(step, "sadd.sat"); }},
      {"sub", " sat s32 ", [](const Step& step) { by_intrinsic(step, "ssub.sat"); }},
      {"mul", reals + " rn ", binary<LLVMFMul>},
      {"fma", reals + " rn ", [](const Step& step) { by_intrinsic(step, "fma"); }},
      {"ex2", " approx ftz f32 ", power_of_two},
      {"mul", integers + " lo hi wide ", multiply_integers},
      {"mad", integers + " lo hi wide ", multiply_integers},
      {"mul24", " u32 s32 lo hi ", multiply_integers},
      {"mad24", " u32 s32 lo hi ", multiply_integers},
      {"add", integers + " cc ", add_with_carry},
      {"addc", integers + " cc ", add_with_carry},
      {"sub", integers + " cc ", add_with_carry},
      {"subc", integers + " cc ", add_with_carry},
      {"mad", integers + " cc lo hi ", add_with_carry},
      {"madc", integers + " cc lo hi ", add_with_carry},
      {"sad", integers, add_difference},
      {"dp4a", " u32 s32 ", add_byte_products},
      {"abs", integers, negate},
      {"neg", integers, negate},
      {"min", integers, extreme},
      {"max", integers, extreme},
      {"and", logic, binary<LLVMAnd>},
      {"or", logic, binary<LLVMOr>},
      {"xor", logic, binary<LLVMXor>},
      {"not", logic,
       [](const Step& step) { step.out(LLVMBuildNot(step.builder, step.in(1), "")); }},
      {"cnot", bits,
       [](const Step& step) { step.out(LLVMBuildIsNull(step.builder, step.in(1), "")); }},
      {"lop3", " b32 ", look_up_logic},
      {"shl", bits, shift_bits},
      {"shr", bits + integers, shift_bits},
      {"shf", " l r wrap clamp b32 ", funnel_shift},
      {"prmt", " b32 ", permute_bytes},
      {"bfe", integers, bit_field},
      {"bfi", bits, bit_field},
      {"bmsk", " clamp wrap b32 ", bit_mask},
      {"bfind", integers + " shiftamt ", find_top_bit},
      {"clz", bits, find_top_bit},
      {"popc", bits, [](const Step& step) { by_intrinsic(step, "ctpop"); }},
      {"brev", bits, [](const Step& step) { by_intrinsic(step, "bitreverse"); }},
      {"mov", numbers + logic, move},
      {"cvt", integers + bytes, convert_integer},
      {"cvt", integers + bytes + any_real + " rni rzi rmi rpi ", convert_number},
      {"cvt", " rna tf32 f32 ", convert_number},
      {"setp",
       integers + bits + reals +
           " f16 bf16 ftz and or xor eq ne lt le gt ge lo ls hi hs equ neu ltu leu gtu geu num "
           "nan ",
       set_predicate},
      {"selp", numbers + bits,
       [](const Step& step) {
         step.out(step.builder.select(step.in(3, kPredicate), step.in(1), step.in(2)));
       }},
      {"ld", accesses, load},
      {"ldu", accesses, load},
      {"st", accesses, store},
      {"atom", updates + " exch cas ", update},
      {"red", updates, update},
      {"fence", orders + " sc ", fence},
      {"membar", " cta gl sys ", fence},
      {"cvta", spaces + " to u64 ", convert_address},
      {"isspacep", " shared ",
       [](const Step& step) {
         step.out(step.call("is_shared", LLVMInt1Type(), {step.address(1, false)}));
       }},
      {"prefetch", evictions + " global L1 L2 ", [](const Step&) {}},
      {"createpolicy", evictions + " fractional b64 ",
       [](const Step& step) { step.out(number(0)); }},
      {"cp", spaces + hints + " async commit_group wait_group wait_all ", copy_async},
      {"shfl", " sync up down bfly idx b32 ", shuffle_lanes},
      {"vote", " sync any all uni ballot pred b32 ", vote},
      {"match", " sync any all b32 b64 ", match_lanes},
      {"redux", " sync add min max and or xor u32 s32 b32 ", reduce_lanes},
      {"activemask", " b32 ",
       [](const Step& step) { step.out(step.call("active_lanes", LLVMInt32Type(), {})); }},
      {"bar", barriers + " warp ", barrier},
      {"barrier", barriers, barrier},
      {"mma",
       " sync aligned m8n8k4 m8n8k16 m16n8k4 m16n8k8 m16n8k16 m16n8k32 row col satfinite f16 bf16 "
       "tf32 f32 f64 s8 u8 s32 ",
       multiply_matrices},
      {"ldmatrix", matrices, move_matrices},
      {"stmatrix", matrices, move_matrices},
      {"movmatrix", matrices, transpose_matrix},
      {"bra", " uni ", branch},
      {"nanosleep", " u32 ", [](const Step& step) { step.call("sleep", LLVMVoidType(), {}); }},
      {"exit", "", mark_exit},
      {"trap", "", [](const Step& step) { step.call("trap", LLVMVoidType(), {}); }},
  };
#define SIM_ENTRY(name, result) entries.push_back({name, any_real, calculate});
  SIM_REAL_INSTRUCTIONS(SIM_ENTRY)
#undef SIM_ENTRY
  return entries;
}

}  // namespace

Translate translation_of(const Instruction& instruction) {
  static const std::vector<Entry> entries = table();
  const Words& parts = instruction.parts;
  for (const Entry& entry : entries) {
    const auto is_known = [&](const std::string& part) {
      return entry.words.find(" " + part + " ") != std::string::npos;
    };
    if (!parts.empty() && parts[0] == entry.name &&
        std::all_of(parts.begin() + 1, parts.end(), is_known))
      return entry.translate;
  }
  throw Unsupported{instruction.name};
}

}  // namespace sim::lower::ptx
