#pragma once

#include "app/session/script_document.h"
#include "core/run/loop_script.h"
#include "core/run/scenario.h"

#include <list>

namespace loopscope {

class Session;

/// The scripts that are open. Each lane that runs one has a document here, and is run again as that is
/// edited.
class ScriptDesk : public QObject {
    Q_OBJECT

public:
    explicit ScriptDesk(Session& session);

    std::vector<ScriptDocument*> documents();
    /// The one to show: the selected lane's, if that has one. Null if none is open.
    ScriptDocument* current() const { return m_current != nullptr ? &m_current->document : nullptr; }
    /// Why the current one's latest text did not run to the end.
    std::optional<InputError> failure() const
    {
        return m_current != nullptr ? m_current->failure : std::nullopt;
    }
    /// The first lane that runs the current one.
    std::optional<int> lane() const;

    /// Makes it current, and has the selected lane run it unless another does.
    void choose(const ScriptDocument& document);
    /// The same for a new one, which has no file.
    void begin(const QString& name, const QString& source);
    /// Throws InputError.
    void open(const QString& path);
    /// False if no new copy could be kept.
    bool recover(const ScriptDocument::Recovered& work);

signals:
    void changed();
    /// A lane has begun to run a script that was not open.
    void adopted();

private:
    struct Entry {
        Entry(QString name, const QString& source, bool hasFile) : document(std::move(name), source, hasFile)
        {
        }

        bool owns(const LoopScript* script) const;

        ScriptDocument document;
        std::vector<std::weak_ptr<const LoopScript>> versions; ///< that lanes have been given
        QString triedName;
        QString triedSource;
        std::optional<InputError> failure;
    };

    Entry& add(const QString& name, const QString& source, bool hasFile);
    void run(Entry& entry);
    void followLanes();

    Session& m_session;
    std::list<Entry> m_entries;
    Entry* m_current = nullptr;
    int m_selectedLane = 0;
};

} // namespace loopscope
