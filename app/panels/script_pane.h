#pragma once

#include "app/panels/live_panel.h"
#include "app/session/script_desk.h"

class QComboBox;
class QLabel;
class QToolButton;

namespace loopscope {

class CodeEditor;

/// The Script tab: a loop's code, which runs as it is typed.
class ScriptPane : public LivePanel {
    Q_OBJECT

public:
    explicit ScriptPane(Session& session);
    ~ScriptPane() override;

    ScriptDesk& desk() { return m_desk; }
    /// Asks about each script that has unsaved changes. False if the user calls it off.
    bool mayClose();
    /// Of the scripts that were unsaved when an earlier window was ended.
    void offerRecovery();

    /// Shows the scripts of a set-up, and asks whether to run them. True if it has none.
    static bool mayRun(const Scenario& scenario, QWidget* parent);

signals:
    /// It has something new that the user should see.
    void wanted();

private:
    QToolButton* makeTemplatesButton();
    void refresh() override;
    void present();
    void askToOpen();
    bool save(ScriptDocument& document, bool asksWhere);
    bool attempt(const std::function<void()>& work);

    ScriptDesk m_desk;
    QComboBox* m_files;
    CodeEditor* m_editor;
    QLabel* m_intro;
    QLabel* m_status;
    QToolButton* m_save;
    QToolButton* m_reload;
    QString m_shownError;
};

} // namespace loopscope
