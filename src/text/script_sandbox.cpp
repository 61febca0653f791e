#include "text/script_sandbox.h"

#include <quickjs/quickjs.h>

#include "support/embedded.h"
#include "support/json.h"
#include "support/runner.h"

namespace seeit {
namespace {

constexpr std::size_t kMemoryLimit = std::size_t{256} << 20;
constexpr std::size_t kStackLimit = std::size_t{384} << 10;  // A thread on macOS has 512 kB.

}  // namespace

class ScriptSandbox::Runtime {
 public:
  explicit Runtime(const char* name) {
    if (!context_) throw std::bad_alloc();
    JS_SetMemoryLimit(runtime_.get(), kMemoryLimit);
    JS_SetMaxStackSize(runtime_.get(), kStackLimit);
    JS_SetInterruptHandler(
        runtime_.get(),
        [](JSRuntime*, void* self) -> int { return static_cast<Runtime*>(self)->late() ? 1 : 0; }, this);
    const std::string_view script = embedded_file(name).value_or("");
    begin(kUsualTime);
    take(JS_Eval(context_.get(), script.data(), script.size(), name, JS_EVAL_TYPE_GLOBAL));
  }

  std::string call(const char* name, std::string_view argument, std::chrono::milliseconds most_time) {
    JSContext* context = context_.get();
    begin(most_time);
    const JSValue global = JS_GetGlobalObject(context);
    const JSValue function = JS_GetPropertyStr(context, global, name);
    JSValue text = JS_NewStringLen(context, argument.data(), argument.size());
    const JSValue result = JS_Call(context, function, global, 1, &text);
    for (const JSValue value : {text, function, global}) JS_FreeValue(context, value);
    return take(result);
  }

 private:
  bool late() const { return Clock::now() > deadline_; }

  void begin(std::chrono::milliseconds most_time) {
    JS_UpdateStackTop(runtime_.get());
    deadline_ = Clock::now() + most_time;
  }

  std::string take(JSValue value) {
    JSContext* context = context_.get();
    const bool failed = JS_IsException(value) != 0;
    if (failed) value = JS_GetException(context);
    std::size_t length = 0;
    const char* characters = JS_ToCStringLen(context, &length, value);
    std::string text = characters != nullptr ? std::string(characters, length) : "out of memory";
    JS_FreeCString(context, characters);
    JS_FreeValue(context, value);
    if (!failed && characters != nullptr) return text;
    if (late()) text = fmt::format("it ran for more than {} seconds", kUsualTime.count());
    throw Error("{}", text);
  }

  std::unique_ptr<JSRuntime, void (*)(JSRuntime*)> runtime_{JS_NewRuntime(), JS_FreeRuntime};
  std::unique_ptr<JSContext, void (*)(JSContext*)> context_{
      runtime_ ? JS_NewContext(runtime_.get()) : nullptr, JS_FreeContext};
  Clock::time_point deadline_;
};

ScriptSandbox::ScriptSandbox(const char* script_name) : runtime_(std::make_unique<Runtime>(script_name)) {}

ScriptSandbox::~ScriptSandbox() = default;

std::string ScriptSandbox::call(const char* function, std::string_view argument,
                                std::chrono::milliseconds most_time) {
  return runtime_->call(function, argument, most_time);
}

void require_javascript_pattern(std::string_view source, std::string_view flags) {
  thread_local ScriptSandbox sandbox("patterns.js");
  sandbox.call("check", dump(Json::array({source, flags})));
}

}  // namespace seeit
