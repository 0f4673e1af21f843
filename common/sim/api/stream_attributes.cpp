// A stream's priority and cache policy. They are checked and kept, but change nothing here.
#include "api/call.hpp"

namespace sim {
namespace {

constexpr int kLeastPriority = 0, kGreatestPriority = -5;

cudaError_t refuse_attribute(const char* problem, const char* cure) {
  return refuse(cudaErrorInvalidValue, {Kind::kInvalidCall, here(), problem, cure});
}

cudaError_t refuse_attribute_name() {
  return refuse_attribute("a stream has no such attribute",
                          "use a name that begins with cudaStreamAttribute");
}

cudaError_t check_window(const cudaAccessPolicyWindow& window) {
  if (window.num_bytes > kMaxPolicyWindowBytes)
    return refuse_attribute("this access policy window is too large",
                            "keep num_bytes within the card's accessPolicyMaxWindowSize");
  if (window.hitRatio < 0 || window.hitRatio > 1)
    return refuse_attribute("this window's hitRatio is out of range",
                            "give it as a fraction, from 0 to 1");
  if (window.missProp == cudaAccessPropertyPersisting)
    return refuse_attribute("a window's misses cannot persist",
                            "set missProp to cudaAccessPropertyStreaming");
  return cudaSuccess;
}

}  // namespace

extern "C" {

cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
  if (least != nullptr) *least = kLeastPriority;
  if (greatest != nullptr) *greatest = kGreatestPriority;
  return ::cudaSetDevice(0);
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority) {
  if (const cudaError_t error = ::cudaStreamCreateWithFlags(stream, flags)) return error;
  cudaStreamAttrValue value{};
  value.priority = priority;
  return ::cudaStreamSetAttribute(*stream, cudaStreamAttributePriority, &value);
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int* priority) {
  return with_stream(stream, [=](Stream& found) {
    return answer("cudaStreamGetPriority", priority, found.hints.priority);
  });
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags) {
  return with_stream(stream, [=](Stream& found) {
    return answer("cudaStreamGetFlags", flags,
                  found.is_blocking ? cudaStreamDefault : cudaStreamNonBlocking);
  });
}

cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long* id) {
  return with_stream(
      stream, [=](Stream& found) { return answer("cudaStreamGetId", id, found.number + 1ULL); });
}

cudaError_t cudaStreamGetDevice(cudaStream_t stream, int* device) {
  return with_stream(stream, [=](Stream&) { return answer("cudaStreamGetDevice", device, 0); });
}

cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaStreamAttrID attribute,
                                   const cudaStreamAttrValue* value) {
  return with_stream(stream, [=](Stream& found) {
    if (value == nullptr) return refuse_null("cudaStreamSetAttribute");
    if (attribute == cudaStreamAttributeAccessPolicyWindow) {
      if (const cudaError_t error = check_window(value->accessPolicyWindow)) return error;
      found.hints.window = value->accessPolicyWindow;
    } else if (attribute == cudaStreamAttributeSynchronizationPolicy) {
      found.hints.waiting = value->syncPolicy;
    } else if (attribute == cudaStreamAttributePriority) {
      found.hints.priority = std::clamp(value->priority, kGreatestPriority, kLeastPriority);
    } else {
      return refuse_attribute_name();
    }
    return cudaSuccess;
  });
}

cudaError_t cudaStreamGetAttribute(cudaStream_t stream, cudaStreamAttrID attribute,
                                   cudaStreamAttrValue* value) {
  return with_stream(stream, [=](Stream& found) {
    if (value == nullptr) return refuse_null("cudaStreamGetAttribute");
    if (attribute == cudaStreamAttributeAccessPolicyWindow) {
      value->accessPolicyWindow = found.hints.window;
    } else if (attribute == cudaStreamAttributeSynchronizationPolicy) {
      value->syncPolicy = found.hints.waiting;
    } else if (attribute == cudaStreamAttributePriority) {
      value->priority = found.hints.priority;
    } else {
      return refuse_attribute_name();
    }
    return cudaSuccess;
  });
}

cudaError_t cudaStreamCopyAttributes(cudaStream_t to, cudaStream_t from) {
  return with_stream(to, [=](Stream& target) {
    const Stream* source = device().timeline.find(from);
    if (source == nullptr) return refuse_stream();
    target.hints = source->hints;
    return cudaSuccess;
  });
}

}  // extern "C"
}  // namespace sim
