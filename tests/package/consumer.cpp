// consumer.cpp - a C++ program that embeds the library: it prints the meet of two types.
#include <infimum/infimum.h>

#include <iostream>
#include <memory>

int main()
{
    std::unique_ptr<inf_context, decltype(&inf_context_destroy)> ctx(inf_context_create(),
                                                                     inf_context_destroy);
    if (!ctx)
        return 1;
    const inf_type *types[] = {inf_type_parse(ctx.get(), "tensor<*xf32>"),
                               inf_type_parse(ctx.get(), "tensor<3xf32>")};
    const inf_type *meet =
        types[0] && types[1] ? inf_type_meet(ctx.get(), types, 2, nullptr) : nullptr;
    const char *text = meet ? inf_type_text(ctx.get(), meet) : nullptr;
    return !text || !(std::cout << text << '\n');
}
