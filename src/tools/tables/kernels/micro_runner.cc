// Runs one model on TFLite Micro, for the prober. Link it with Micro's library into a shared object.
#include <cstring>

#include "python/tflite_micro/python_ops_resolver.h"
#include "tensorflow/lite/micro/micro_allocator.h"
#include "tensorflow/lite/micro/micro_interpreter.h"
#include "tensorflow/lite/micro/micro_resource_variable.h"

// Gives the size of the first result, which it copies out, or -1 where Micro refuses the model.
extern "C" int run(const void* model, const char** inputs, char* result, size_t capacity) {
  alignas(16) static uint8_t arena[1 << 16];
  static const tflite::PythonOpsResolver resolver;
  std::memset(arena, 0, sizeof arena);
  auto* allocator = tflite::MicroAllocator::Create(arena, sizeof arena);
  auto* variables = tflite::MicroResourceVariables::Create(allocator, 1);
  tflite::MicroInterpreter interpreter(tflite::GetModel(model), resolver, allocator, variables);
  if (interpreter.AllocateTensors() != kTfLiteOk) return -1;
  for (size_t at = 0; at < interpreter.inputs_size(); at++) {
    std::memcpy(interpreter.input(at)->data.raw, inputs[at], interpreter.input(at)->bytes);
  }
  if (interpreter.Invoke() != kTfLiteOk) return -1;
  if (interpreter.outputs_size() == 0) return 0;
  const size_t size = std::min(capacity, interpreter.output(0)->bytes);
  std::memcpy(result, interpreter.output(0)->data.raw, size);
  return size;
}
