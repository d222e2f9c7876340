// Warnings about how a program is laid out in files and packages.
#pragma once

#include "project/project.hpp"

namespace xo::project {

// `workspace` is null outside a project.
void advise(Context& context, const FileSystem& files, const LoadRequest& request, const Workspace* workspace,
            const Project& project);

// Those of them that are about one module.
void advise_on(Context& context, const Workspace& workspace, const Project& project, const Module& module);

}  // namespace xo::project
