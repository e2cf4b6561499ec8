#pragma once

#include "core/game/rules.h"

#include <QJsonObject>

// How rules files and set-ups write a game's Mechanics.
namespace loopscope {

/// Removes the keys that it reads. Throws InputError, which names no file.
Mechanics takeMechanics(QJsonObject& object);

/// Only those that differ from the book's.
QJsonObject mechanicsKeys(const Mechanics& mechanics);

} // namespace loopscope
