#pragma once

#include <QDialog>

namespace loopscope {

/// The "Capture my game" page, from resources/pages, with a link under each snippet that copies it.
class CaptureGuide : public QDialog {
    Q_OBJECT

public:
    explicit CaptureGuide(QWidget* parent = nullptr);
};

} // namespace loopscope
