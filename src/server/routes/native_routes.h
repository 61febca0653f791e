#pragma once

#include "api/route.h"
#include "monitor/monitor.h"
#include "room/room.h"
#include "server/classroom.h"
#include "server/gate.h"

// The routes that need a machine of their own, with its network and its disks. A browser has none of them.
namespace seeit {

std::vector<Route> monitor_routes(Monitor& monitor);
std::vector<Route> client_routes(const Gate& gate, StoredKey& key);
std::vector<Route> room_routes(Room& room, Classroom& classroom, const Gate& gate);

}  // namespace seeit
