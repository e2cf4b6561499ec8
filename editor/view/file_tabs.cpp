#include "editor/view/file_tabs.h"

#include "core/qt/file_identity.h"
#include "editor/formats/recovery.h"
#include "editor/view/level_editor.h"

#include <QFileInfo>
#include <QTabBar>
#include <QUndoGroup>

namespace loopscope {

FileTabs::FileTabs(LevelEditor& editor, FileDocument& document, RecoveryKeeper& recovery, QObject* parent)
    : QObject(parent), m_editor(editor), m_document(document), m_recovery(recovery), m_bar(editor.fileTabs())
{
    connect(&document, &LevelDocument::statusChanged, this, &FileTabs::showTitles);
    connect(&m_bar, &QTabBar::currentChanged, this, &FileTabs::show);
    connect(&m_bar, &QTabBar::tabCloseRequested, this, [this](int index) {
        show(index);
        emit closeRequested();
    });
    showTitles();
}

int FileTabs::indexOf(const QString& path) const
{
    for (int index = 0; index < count(); ++index) {
        const auto& parked = m_tabs[index].parked;
        const QString own = !parked                ? m_document.path()
                            : parked->saved.source ? parked->saved.path
                                                   : QString();
        if (!own.isEmpty() && isSameFile(own, path))
            return index;
    }
    return -1;
}

bool FileTabs::isModified(int index) const
{
    const auto& parked = m_tabs[index].parked;
    if (!parked)
        return m_document.isModified();
    return parked->isModified || (!parked->digest.isEmpty() && !QFileInfo::exists(parked->saved.path));
}

QStringList FileTabs::parkedFiles() const
{
    QStringList files;
    for (const Tab& tab : m_tabs)
        files << (tab.parked ? tab.parked->saved.filesRead() : QStringList());
    return files;
}

void FileTabs::parkCurrent()
{
    m_document.endStroke();
    Tab tab{.recoveryCopy = m_recovery.keepAside(), .level = m_editor.currentIndex()};
    tab.parked = m_document.park();
    m_tabs[m_current] = std::move(tab);
}

void FileTabs::bringBack(int index)
{
    m_current = index;
    const Tab tab = std::exchange(m_tabs[index], {});
    m_document.unpark(*tab.parked);
    if (m_document.isModified())
        m_recovery.writeNow(); // before the tab's own copy goes
    m_editor.setCurrentIndex(tab.level);
}

void FileTabs::show(int index)
{
    if (index == m_current || index < 0 || index >= count())
        return;
    parkCurrent();
    bringBack(index);
}

void FileTabs::makeRoom()
{
    if (m_document.path().isEmpty() && !m_document.isModified() && !m_document.history()->canRedo())
        return;
    parkCurrent();
    m_tabs.insert(m_tabs.begin() + ++m_current, Tab());
}

void FileTabs::closeCurrent()
{
    if (count() == 1) {
        m_document.load(FileDocument::blankFile());
        return;
    }
    m_tabs.erase(m_tabs.begin() + m_current);
    bringBack(std::min(m_current, count() - 1));
}

void FileTabs::showTitles()
{
    const QSignalBlocker blocker(m_bar);
    while (m_bar.count() > count())
        m_bar.removeTab(0);
    for (int index = 0; index < count(); ++index) {
        if (index == m_bar.count())
            m_bar.addTab({});
        const auto& parked = m_tabs[index].parked;
        const QString text = QString(parked ? parked->title : m_document.title()).replace('&', "&&") +
                             (isModified(index) ? "*" : "");
        if (text != m_bar.tabText(index)) // setting one lays them all out again
            m_bar.setTabText(index, text);
        m_bar.setTabToolTip(index, (parked ? parked->saved.path : m_document.path()).toHtmlEscaped());
    }
    m_bar.setCurrentIndex(m_current);
}

} // namespace loopscope
