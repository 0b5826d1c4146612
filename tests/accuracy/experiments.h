#pragma once

#include "core/align/engine.h"
#include "core/training/mask_data.h"

// Each runs `count` cases of every kind that it has, and prints its figures.
namespace ads::test {

void known_poses(Engine& engine, int count);
void automatic_masks(Engine& engine, int count);
void prompted_masks(Engine& engine, int count);
void calibration(Engine& engine, int count);
void second_shots(Engine& engine, int count);
void light_and_perspective(Engine& engine, int count);
void repaints(Engine& engine, int count);
void changed_parts(Engine& engine, int count);
void teapot_parts(Engine& engine, int count);
void other_views(Engine& engine, int count);      // Its cases are fixed.
void inspection(Engine& engine, int count);       // With that many good references.
void inspection_peer(Engine& engine, int count);  // With 1, 5 and 20.
void inspection_cost(Engine& engine, int count);
void boards(Engine& engine, int count);       // With that many findings.
void collections(Engine& engine, int count);  // With that many teapots.
void doubt(Engine& engine, int count);
void independence(Engine& engine, int count);
void intervals(Engine& engine, int count);

// These two take the names of pair sets, or none for all, and settings for DinoOptions::with().
void score_sets(const QStringList& names, int count, const QStringList& settings);
void value_of_terms(const QStringList& names, int count, const QStringList& settings);
// Likewise the names of kinds of specimen, with the number of points to correct.
void specimens(const QStringList& names, int corrections, const QStringList& settings);

// The chance that a faulty one scores higher than a good one.
double auroc(const std::vector<double>& good, const std::vector<double>& faulty);

// Photographs that neither training nor tuning has seen.
std::vector<LabelledPhoto> held_out_caltech();
QStringList voc_photos();

}  // namespace ads::test
