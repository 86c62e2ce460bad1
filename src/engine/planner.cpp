#include "syntagma/engine/planner.hpp"

#include <algorithm>

namespace syntagma {
namespace {

template <class T>
std::size_t add_unique(std::vector<T>& items, const T& item) {
  const auto place = static_cast<std::size_t>(std::ranges::find(items, item) - items.begin());
  if (place == items.size()) items.push_back(item);
  return place;
}

}  // namespace

// A stage under construction.
struct Planner::Frame {
  struct Read {
    const AnyKey* key;
    const std::string* text;
    std::uint64_t context;  // tells apart the benchmarks, candidates and sections of one stage
    bool keyed;
    bool operator==(const Read&) const = default;
  };

  std::string_view name;
  std::uint64_t inputs;    // a hash of arguments, files and parents, in order
  std::uint64_t call = 0;  // a hash of the arguments, which within one run decide the stage
  std::vector<std::uint32_t> parents;
  std::vector<std::size_t> benchmarks;
  std::vector<Read> reads;
  std::vector<Source> sources;
  std::uint64_t candidate = 0, section = 0;  // those in force when construction began

  // A sum, so that neither the order of reading nor a key at its default matters.
  std::uint64_t digest() const {
    std::uint64_t settings = 0;
    for (const Read& read : reads) {
      if (!read.keyed || *read.text == read.key->fallback_text) continue;
      settings += combine(hash_bytes(*read.text, hash_bytes(read.key->name)), read.context);
    }
    return combine(inputs, settings);
  }
};

Planner::Planner(Graph& graph, const Job& job, Settings settings)
    : graph_(graph), job_(job), settings_(std::move(settings)) {
  plan_.read.resize(all_keys().size());
}

Planner::~Planner() = default;

Planner::Scope::Scope(Planner& planner, std::string_view name, int version) : planner(planner) {
  planner.frames_.push_back({.name = name,
                             .inputs = hash_bytes(name, static_cast<std::uint64_t>(version)),
                             .call = planner.candidate_ + planner.section_,
                             .candidate = planner.candidate_,
                             .section = planner.section_});
}

// Whoever asked for a stage while being constructed is its child.
Planner::Scope::~Scope() {
  planner.frames_.pop_back();
  if (made != nullptr) planner.add_parent(*made);
}

const Value& Planner::read(const AnyKey& key, const Benchmark* benchmark, bool keyed) {
  const Setting* setting = (benchmark ? benchmark->settings : settings_).find(key);
  if (setting == nullptr && !key.rules.inherits.empty()) setting = settings_.find(key);
  const bool replaced = setting != nullptr && setting->key != &key && key.rules.inherits.empty();
  if (!replaced) plan_.read[key.index] = true;
  if (setting != nullptr) plan_.read[setting->key->index] = true;
  if (!frames_.empty()) {
    Frame& frame = frames_.back();
    const std::uint64_t context = (benchmark ? add_unique(frame.benchmarks, benchmark->index) : 0) +
                                  (candidate_ == frame.candidate ? 0 : candidate_ << 32) +
                                  (section_ == frame.section ? 0 : section_);
    add_unique(frame.reads, {&key, setting ? &setting->text : &key.fallback_text, context, keyed});
  }
  return setting ? setting->value : key.fallback;
}

Location Planner::where(const AnyKey& key) const {
  const Setting* setting = settings_.find(key);
  return setting ? setting->where : Location{job_.file};
}

const Sources& Planner::read_files(const Key<Paths>& key, const Benchmark* benchmark) {
  const auto& paths = std::get<Paths>(read(key, benchmark, false));
  const Setting* setting = (benchmark ? benchmark->settings : settings_).find(key);
  const Sources& sources = graph_.sources().files(paths, setting ? setting->where : Location{});
  if (!sources.files.empty()) add_hash(hash_bytes(key.name, sources.content));
  add_sources(sources.files);
  return sources;
}

const Sources& Planner::files(const Key<Paths>& key) { return read_files(key, nullptr); }

const Sources& Planner::files(const Benchmark& benchmark, const Key<Paths>& key) {
  return read_files(key, &benchmark);
}

const Source& Planner::only_file(const Key<Paths>& key) {
  const Sources& sources = files(key);
  if (sources.files.size() == 1) return sources.files.front();
  throw InputError(where(key), fmt::format("{} names {} files", key.name, sources.files.size()),
                   "name one, or sweep over them");
}

const Source& Planner::file(const std::filesystem::path& path) {
  const Source& source = graph_.sources().file(path, {});
  add_to_digest(source);
  return source;
}

const Source& Planner::file_or_pipe(const std::filesystem::path& path) {
  return file(graph_.sources().file_or_pipe(path, graph_.out()).path);
}

void Planner::add_sources(std::span<const Source> sources) {
  if (frames_.empty()) return;
  std::vector<Source>& known = frames_.back().sources;
  known.insert(known.end(), sources.begin(), sources.end());
}

void Planner::add_hash(std::uint64_t hash) {
  if (!frames_.empty()) frames_.back().inputs = combine(frames_.back().inputs, hash);
}

void Planner::add_parent(const Stage& parent) {
  if (frames_.empty()) return;
  add_unique(frames_.back().parents, graph_.find(parent.digest()).value());
  add_hash(parent.digest());
}

void Planner::add_benchmark(const Benchmark& benchmark) {
  if (frames_.empty()) return;
  Frame& frame = frames_.back();
  add_unique(frame.benchmarks, benchmark.index);
  frame.call = combine(frame.call, benchmark.index);
}

const Stage* Planner::find_made() {
  Frame& frame = frames_.back();
  frame.call = combine(frame.call, frame.inputs);
  const auto found =
      std::ranges::find(made_, frame.call, [](const auto& made) { return made.first; });
  return found == made_.end() ? nullptr : graph_.nodes()[found->second].stage.get();
}

const Stage* Planner::add_stage(std::unique_ptr<Stage> stage) {
  Frame& frame = frames_.back();
  const std::uint64_t digest = frame.digest();
  std::optional<std::uint32_t> place = graph_.find(digest);
  if (!place) {
    StageNode node{std::move(stage), frame.name, std::move(frame.parents)};
    node.sources = std::move(frame.sources);
    for (const Frame::Read& read : frame.reads)
      node.settings.emplace_back(read.key->name, *read.text);
    place = graph_.add(digest, std::move(node));
  }
  made_.emplace_back(frame.call, *place);
  add_unique(plan_.stages, *place);
  return graph_.nodes()[*place].stage.get();
}

void Planner::with_candidate(std::size_t candidate, const std::function<void()>& plan) {
  Settings outer = settings_;
  const std::uint64_t outer_candidate = std::exchange(candidate_, candidate + 1);
  for (const SettingRef& setting : job_.candidates.at(candidate)) settings_.set(setting);
  plan();
  settings_ = std::move(outer);
  candidate_ = outer_candidate;
}

void Planner::with_section(const std::string& section, const std::function<void()>& plan) {
  with_settings(section, {}, [&] {
    for (const SettingRef& setting : settings_.all()) {
      if (!setting->key->name.starts_with(section + ".")) continue;
      for (const AnyKey* key : keys_behind(setting->key->name)) settings_.set_as(*key, setting);
    }
    plan();
  });
}

void Planner::with_settings(std::string_view name, const Choice& settings,
                            const std::function<void()>& plan) {
  Settings outer = settings_;
  const std::uint64_t outer_section = std::exchange(section_, hash_bytes(name, section_));
  for (const SettingRef& setting : settings) settings_.set(setting);
  // A stage under construction points to the settings that it has read.
  held_.insert(held_.end(), settings.begin(), settings.end());
  plan();
  settings_ = std::move(outer);
  section_ = outer_section;
}

void Planner::report(const Stage& stage) {
  add_unique(plan_.reports, graph_.find(stage.digest()).value());
}

void Planner::report_once(const Stage& stage) {
  add_unique(plan_.job_reports, graph_.find(stage.digest()).value());
}

RunPlan Planner::finish() && { return std::move(plan_); }

}  // namespace syntagma
