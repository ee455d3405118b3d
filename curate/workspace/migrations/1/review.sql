ALTER TABLE review_cases ADD COLUMN ruled_by TEXT NOT NULL DEFAULT '';
ALTER TABLE review_projects ADD COLUMN retired INTEGER NOT NULL DEFAULT 0;
ALTER TABLE review_tasks ADD COLUMN edits TEXT NOT NULL DEFAULT '{}';
ALTER TABLE review_annotations ADD COLUMN overwritten TEXT NOT NULL DEFAULT '';
ALTER TABLE review_accounts ADD COLUMN is_lead INTEGER NOT NULL DEFAULT 0;

-- In format 1 the latest ruling counted. Its author keeps the item, so that the verdict stays.
WITH rulings AS (
    SELECT cases.item, answers.reviewer, max(answers.updated)
    FROM review_annotations AS answers
    JOIN review_tasks AS tasks ON tasks.key = answers.task
    JOIN review_projects AS projects ON projects.marker = tasks.project
    JOIN review_cases AS cases ON cases.item = tasks.item
    WHERE projects.purpose = 'adjudication' AND answers.state = 'valid' AND cases.state != 'disputed' AND (
        json_extract(cases.policy, '$.adjudicators') IS NULL
        OR answers.reviewer IN (SELECT value FROM json_each(cases.policy, '$.adjudicators'))
    )
    GROUP BY cases.item
)
UPDATE review_cases SET ruled_by = (SELECT reviewer FROM rulings WHERE rulings.item = review_cases.item)
WHERE item IN (SELECT item FROM rulings);
