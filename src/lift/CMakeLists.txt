pipefit_module(lift pipefit_core pipefit_opencl glm::glm)
target_link_libraries(pipefit_lift PRIVATE nlohmann_json::nlohmann_json)
